import type { Framework } from "../rule.ts";
import { csharpFrameworks } from "./csharp/index.ts";
import { goFrameworks } from "./go/index.ts";
import { javaFrameworks } from "./java/index.ts";
import { javascriptFrameworks } from "./javascript/index.ts";
import { phpFrameworks } from "./php/index.ts";
import { pythonFrameworks } from "./python/index.ts";
import { rubyFrameworks } from "./ruby/index.ts";
import { rustFrameworks } from "./rust/index.ts";

/** By language family. */
export const FRAMEWORKS: Record<string, Framework[]> = {
  javascript: javascriptFrameworks,
  python: pythonFrameworks,
  go: goFrameworks,
  java: javaFrameworks,
  csharp: csharpFrameworks,
  rust: rustFrameworks,
  php: phpFrameworks,
  ruby: rubyFrameworks,
};
