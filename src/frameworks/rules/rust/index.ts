import type { Framework } from "../../rule.ts";

export const rustFrameworks: Framework[] = [];
