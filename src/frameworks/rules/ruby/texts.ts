import type { TextRule } from "../../text.ts";

export const rubyTexts: TextRule[] = [];
