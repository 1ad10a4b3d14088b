import type { TextRule } from "../../text.ts";

export const javascriptTexts: TextRule[] = [];
