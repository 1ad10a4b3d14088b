import type { TextRule } from "../text.ts";
import { csharpTexts } from "./csharp/texts.ts";
import { goTexts } from "./go/texts.ts";
import { javaTexts } from "./java/texts.ts";
import { javascriptTexts } from "./javascript/texts.ts";
import { phpTexts } from "./php/texts.ts";
import { pythonTexts } from "./python/texts.ts";
import { rubyTexts } from "./ruby/texts.ts";
import { rustTexts } from "./rust/texts.ts";

/** By language family. Apart from the frameworks, whose rules read texts through these. */
export const TEXT_RULES: Record<string, TextRule[]> = {
  javascript: javascriptTexts,
  python: pythonTexts,
  go: goTexts,
  java: javaTexts,
  csharp: csharpTexts,
  rust: rustTexts,
  php: phpTexts,
  ruby: rubyTexts,
};
