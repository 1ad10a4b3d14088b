// The part of the API that answers questions. It loads no parser until one is needed, so a query starts quickly.
// `index.ts` exports all of it too.

export { ask, openSession, type Session, type SessionOptions } from "./commands/session.ts";
export { UserError } from "./model/errors.ts";
export { GROUNDING_SOURCES, QUALITIES } from "./model/grounding.ts";
export type { Progress } from "./model/progress.ts";
export type { Query } from "./query/query.ts";
export { type Answer, QUERIES, type QueryInput, type QueryName } from "./query/table.ts";
export { withoutWorkflowCommands } from "./report/escape.ts";
export { progressLog } from "./report/progress.ts";
export { AGENT_GUIDE } from "./report/wording/agents.ts";
export { tuneEngine } from "./system/engine.ts";
