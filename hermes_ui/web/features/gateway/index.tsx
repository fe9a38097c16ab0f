import type { Feature } from "../../lib";
import { DemoNotice, DemoPrompts } from "./Demo";
import { Problem } from "./Problem";
import "./gateway.css";

const Banner = () => (
  <>
    <DemoNotice />
    <Problem />
  </>
);

export const feature: Feature = { slots: { banner: Banner, chatWelcome: DemoPrompts } };
