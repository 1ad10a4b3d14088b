import type { TextRule } from "../../text.ts";

export const phpTexts: TextRule[] = [];
