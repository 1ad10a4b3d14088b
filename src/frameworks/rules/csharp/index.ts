import type { Framework } from "../../rule.ts";

export const csharpFrameworks: Framework[] = [];
