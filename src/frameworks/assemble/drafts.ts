import { type Grounding, withFallbacks } from "../../model/grounding.ts";
import { type OperationSignature, operationName } from "../../model/operations.ts";
import type { CodeSite, Outgoing } from "../../model/outgoing.ts";
import type { Entity, Place, Relation, RelationKind, UnmatchedUse } from "../../model/services.ts";
import type { SavedActor, SavedDetection } from "../saved-detections.ts";
import type { Text } from "../text.ts";
import type { Homes } from "./homes.ts";

/** What one source says of an entity. */
export interface Draft extends Entity {
  /** Drafts with one key are one thing, however they spell it. By default the id. */
  mergeKey?: string;
  /** It only names the entity, and gives way to a draft that declares it. */
  mention?: boolean;
}

export const groundingOf = ({ grounding }: SavedDetection, ...texts: Text[]): Grounding =>
  withFallbacks(
    grounding,
    texts.flatMap(({ fallbacks }) => fallbacks),
  );

/** Gathers entities and relations as they are found, duplicates and all. */
export class Drafts {
  readonly entities: Draft[] = [];
  readonly relations: Relation[] = [];
  readonly looseEnds: UnmatchedUse[] = [];
  readonly outgoing: Outgoing = { services: [], requests: [], patterns: [], caseBlind: [], rpcHandlers: [] };

  constructor(readonly homes: Homes) {}

  entity(draft: Draft): string {
    this.entities.push(draft);
    return draft.id;
  }

  between(kind: RelationKind, from: string, to: string, at: Place, grounding: Grounding): void {
    this.relations.push({ kind, from, to, ...at, grounding });
  }

  withCode(
    kind: RelationKind,
    { id, file }: SavedActor,
    entity: string,
    at: Place,
    grounding: Grounding,
    shared?: SavedActor,
  ): void {
    const through = shared && shared.id !== id ? [shared.id] : undefined;
    const [from, to] = kind === "routes-to" ? [entity, id] : [id, entity];
    this.relations.push({ kind, from, to, ...at, codeFile: file, through, service: this.homes.of(file).id, grounding });
  }

  siteOf({ id, file }: SavedActor, at: Place): CodeSite {
    return { service: this.homes.of(file).name, code: id, ...at };
  }

  unmatched(
    kind: UnmatchedUse["kind"],
    reason: UnmatchedUse["reason"],
    what: string | OperationSignature,
    { at, rule, test }: SavedDetection,
    actor?: SavedActor,
    anyBase?: boolean,
  ): void {
    const told = typeof what === "string" ? { text: what } : { text: operationName(what.operation), ...what };
    if (!test) this.looseEnds.push({ kind, ...told, reason, anyBase, from: actor?.id ?? at.file, ...at, rule });
  }
}
