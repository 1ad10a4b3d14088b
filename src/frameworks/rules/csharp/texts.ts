import type { TextRule } from "../../text.ts";

export const csharpTexts: TextRule[] = [];
