import type { Grounding } from "../../model/grounding.ts";
import type { Place } from "../../model/services.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import type { Drafts } from "./drafts.ts";

/** Anything else is no name, and might be a value that was written in its place. */
const NAME = /^[A-Za-z_][\w.-]{0,127}$/;

export function addSetting(
  drafts: Drafts,
  name: string,
  at: Place,
  grounding: Grounding,
  required?: true,
): string | undefined {
  return NAME.test(name)
    ? drafts.entity({ id: `env:${name}`, kind: "env", name, required, seenAt: [at], grounding })
    : undefined;
}

export function addSettings(detections: SavedDetection[], drafts: Drafts): void {
  for (const { name, by, at, grounding, required, test } of ofKind(detections, "setting")) {
    const id = addSetting(drafts, name, at, grounding, (required && !test) || undefined);
    if (id) drafts.withCode("reads", by, id, at, grounding);
  }
}
