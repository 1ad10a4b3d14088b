import type { Framework } from "../../rule.ts";

export const goFrameworks: Framework[] = [];
