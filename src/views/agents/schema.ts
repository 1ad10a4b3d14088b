import type { Bearings } from "../../analysis/agents/schema.ts";

export interface AgentTexts {
  bearings: Bearings;
  /** The lines of the compact index. */
  index: string[];
}
