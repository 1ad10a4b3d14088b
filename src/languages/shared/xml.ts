import { createRequire } from "node:module";
import type { X2jOptions } from "fast-xml-parser";
import { asRecord, type Data } from "../../model/data.ts";
import type { ManifestReader } from "./manifests.ts";

/** What a manifest's root element holds. Values stay text, and what the parser makes of a broken file still counts. */
export function readXml(reader: ManifestReader, file: string, root: string, options: X2jOptions = {}): Data {
  // The library is loaded on first use, in its CommonJS build: one file where the other is fifty.
  const { XMLParser, XMLValidator }: typeof import("fast-xml-parser") = createRequire(import.meta.url)(
    "fast-xml-parser",
  );
  const data = reader.parsed(file, "XML", (text) => {
    // The parser itself passes over most mistakes.
    const verdict = XMLValidator.validate(text);
    if (verdict !== true)
      reader.warn(
        file,
        `Not valid XML (${verdict.err.msg.slice(0, 120).replace(/\s+/g, " ").replace(/\.$/, "")})`,
        verdict.err.line,
      );
    return new XMLParser({ parseTagValue: false, ...options }).parse(text);
  });
  if (data[root] === undefined) reader.warn(file, `It has no <${root}> element`);
  return asRecord(data[root]);
}
