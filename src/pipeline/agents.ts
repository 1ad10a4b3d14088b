import type { AgentTexts } from "../model/agents.ts";
import type { Atlas } from "../model/atlas.ts";
import type { Analysis } from "./graph.ts";

export const agentTextsOf = (_: Analysis, __: Atlas): AgentTexts => ({});
