import type { AgentTexts } from "../../model/agents.ts";
import type { Part } from "./part.ts";

export const agents: Part<AgentTexts> = { write: () => {}, read: () => undefined };
