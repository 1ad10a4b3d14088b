import type { Node } from "oxc-parser";
import { hashData, hashSyntax } from "./hash.ts";
import type { Naming, Walker } from "./walker.ts";

interface FieldParts {
  typeAnnotation?: Node | null;
  value?: Node | null;
  decorators?: Node[];
  optional?: boolean | null;
}

/** Declares a stored member as a symbol of the class or type around it. */
export function declareField(w: Walker, naming: Naming, parts: FieldParts): number {
  const { typeAnnotation, value, decorators = [], optional } = parts;
  const head = { start: naming.headAt ?? naming.whole.start, end: value?.start ?? naming.whole.end };
  const listing = w.listing(naming, {
    ...w.signature((text) => text(head).replace(/\s*[=;,]\s*$/, ""), value),
    signatureHash: hashSyntax(typeAnnotation, optional || undefined),
    bodyHash: hashData([decorators, value]),
  });
  return w.out.declare({ name: naming.name, kind: "field", sealed: naming.sealed, listing });
}
