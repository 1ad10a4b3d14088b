import type { Framework } from "../../rule.ts";

export const rubyFrameworks: Framework[] = [];
