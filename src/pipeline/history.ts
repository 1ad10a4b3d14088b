import type { History } from "../model/history.ts";
import type { Analysis } from "./graph.ts";

export const historyOf = (_: Analysis): History | undefined => undefined;
