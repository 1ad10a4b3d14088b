import type { Grounding } from "../../model/grounding.ts";
import type { Place } from "../../model/services.ts";
import { ofKind, type Seen } from "../seen.ts";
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

export function addSettings(seen: Seen[], drafts: Drafts): void {
  for (const { name, by, at, grounding, required, test } of ofKind(seen, "setting")) {
    const id = addSetting(drafts, name, at, grounding, (required && !test) || undefined);
    if (id) drafts.withCode("reads", by, id, at, grounding);
  }
}
