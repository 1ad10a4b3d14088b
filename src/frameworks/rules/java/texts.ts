import type { TextRule } from "../../text.ts";

export const javaTexts: TextRule[] = [];
