import type { TextRule } from "../../text.ts";

export const goTexts: TextRule[] = [];
