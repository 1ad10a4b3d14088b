import { ofKind, type SavedActor, type SavedDetection } from "../saved-detections.ts";
import type { Drafts } from "./drafts.ts";

export const schemaIdOf = ({ id }: SavedActor): string => `schema:${id}`;

export function addSchemas(detections: SavedDetection[], drafts: Drafts): void {
  for (const { code, at, technology, grounding } of ofKind(detections, "schema")) {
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
