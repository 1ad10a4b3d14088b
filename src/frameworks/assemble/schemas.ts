import { ofKind, type SavedActor, type Seen } from "../seen.ts";
import type { Drafts } from "./drafts.ts";

export const schemaIdOf = ({ id }: SavedActor): string => `schema:${id}`;

export function addSchemas(seen: Seen[], drafts: Drafts): void {
  for (const { code, at, technology, grounding } of ofKind(seen, "schema")) {
    const service = drafts.homes.of(at.file).id;
    const id = drafts.entity({
      id: schemaIdOf(code),
      kind: "schema",
      name: code.code?.name ?? "",
      service,
      technology,
      seenAt: [at],
      grounding,
    });
    drafts.withCode("implements", code, id, at, grounding);
  }
}
