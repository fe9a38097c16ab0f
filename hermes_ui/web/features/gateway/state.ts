import { useApi } from "../../lib";

export interface Gateway {
  state: "up" | "down" | "api_off" | "refused" | "missing" | "starting";
  message: string;
  demo: { prompts: { label: string; text: string }[] } | null;
}

export const useGateway = () => useApi<Gateway>("gateway");
