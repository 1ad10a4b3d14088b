import type { Framework } from "../../rule.ts";

export const javaFrameworks: Framework[] = [];
