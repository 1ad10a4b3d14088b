export type AgentTexts = Record<string, never>;
