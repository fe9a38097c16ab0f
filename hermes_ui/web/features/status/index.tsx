import type { Feature } from "../../lib";
import { StatusBar } from "./StatusBar";

export const feature: Feature = { slots: { statusBar: StatusBar } };
