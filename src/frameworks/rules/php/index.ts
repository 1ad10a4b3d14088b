import type { Framework } from "../../rule.ts";

export const phpFrameworks: Framework[] = [];
