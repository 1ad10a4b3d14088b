import type { Code } from "../../model/linked.ts";
import { identify, ofKind, type Seen } from "../sightings.ts";
import type { Drafts } from "./drafts.ts";

export const schemaIdOf = (code: Code): string => `schema:${identify(code).id}`;

export function addSchemas(seen: Seen[], drafts: Drafts): void {
  for (const { code, at, technology, grounding } of ofKind(seen, "schema")) {
    const service = drafts.homes.of(at.file).id;
    const id = drafts.entity({
      id: schemaIdOf(code),
      kind: "schema",
      name: code.name,
      service,
      technology,
      seenAt: [at],
      grounding,
    });
    drafts.withCode("implements", code, id, at, grounding);
  }
}
