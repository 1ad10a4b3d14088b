import type { TextRule } from "../../text.ts";

export const rustTexts: TextRule[] = [];
