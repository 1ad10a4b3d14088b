import { createRequire } from "node:module";
import type { X2jOptions } from "fast-xml-parser";

/** Values stay text. The parser is loaded on first use, in its CommonJS build: one file where the other is fifty. */
export function parseXml(text: string, options: X2jOptions = {}): unknown {
  const { XMLParser }: typeof import("fast-xml-parser") = createRequire(import.meta.url)("fast-xml-parser");
  return new XMLParser({ parseTagValue: false, ...options }).parse(text);
}
