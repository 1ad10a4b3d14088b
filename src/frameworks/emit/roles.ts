import type { Code, Site, SourceFile } from "../../model/linked.ts";
import type { RoleKind } from "../../model/services.ts";
import type { Handler } from "../detections.ts";
import { type Pick, pickText, type TextPick } from "../picks.ts";
import { stringOf } from "../read-text.ts";
import type { Emit } from "../rule.ts";

interface RoleParts {
  /** By default the symbol that the call stands in, or its file. */
  target?: Pick<Handler[]>;
  label?: TextPick;
}

/** The call gives some code a role. */
export const role =
  (kind: RoleKind, { target, label }: RoleParts = {}): Emit<Site> =>
  (site) =>
    (target?.(site).map(({ code }) => code) ?? [site]).map((code) => ({
      is: "role",
      role: kind,
      target: code,
      label: stringOf(pickText(label, site)),
    }));

/** The symbol or file that was matched has a role. */
export const ownRole =
  (kind: RoleKind): Emit<Code | SourceFile> =>
  (target) => [{ is: "role", role: kind, target }];
