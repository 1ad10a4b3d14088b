import { by, groupBy } from "../../model/collections.ts";
import type { Protocol } from "../../model/operations.ts";
import type { Place } from "../../model/services.ts";
import type { Drafts } from "../assemble/drafts.ts";
import type { Home } from "../assemble/homes.ts";
import type { SavedDetection } from "../saved-detections.ts";

type MessageType = SavedDetection<"message-type">;

/** Of the copies of a contract, the one that is nearest to the root is taken for the original. */
export const originalFirst = by<{ at: Place; generated?: boolean }>(
  ({ generated }) => Number(generated ?? false),
  ({ at }) => at.file.split("/").length,
  ({ at }) => at.file,
  ({ at }) => at.line,
);

/** `Pen` of `repeated Pen`, `map<string, Pen>` and `[Pen!]`. */
const elementOf = (type: string): string => /[\w.]+(?=\W*$)/.exec(type)?.[0] ?? "";

/** Adds the messages of contracts as schemas. Copies of one are one schema. */
export class MessageTypes {
  private readonly copies: Map<string, MessageType[]>;
  private readonly added = new Set<string>();

  constructor(
    types: MessageType[],
    private readonly drafts: Drafts,
  ) {
    this.copies = groupBy(types.toSorted(originalFirst), ({ protocol, name }) => `${protocol} ${name}`);
    for (const [original] of this.copies.values()) if (original && !original.ifUsed) this.add(original);
  }

  private find(protocol: Protocol, name: string, scope?: Home): MessageType | undefined {
    const copies = this.copies.get(`${protocol} ${name}`) ?? [];
    return (scope && copies.find((each) => this.drafts.homes.of(each.at.file) === scope)) ?? copies[0];
  }

  /** Adds a message, and those that it holds however deeply. */
  private add(outermost: MessageType, scope?: Home): string {
    const idOf = ({ name }: MessageType): string => `schema:${scope?.name ?? ""}:${name}`;
    const waiting = [outermost];
    for (const type of waiting) {
      const [id, { protocol, name, fields, summary, technology, at, grounding }] = [idOf(type), type];
      if (this.added.has(id)) continue;
      this.added.add(id);
      const details = { fields, summary, technology, service: scope?.id, seenAt: [at], grounding };
      this.drafts.entity({ id, kind: "schema", name, ...details });
      // A schema that nothing here serves is a copy of somebody else's, and may hold thousands of types.
      if (protocol === "graphql" && !scope) continue;
      for (const held of fields.flatMap((field) => this.find(protocol, elementOf(field.type), scope) ?? [])) {
        this.drafts.between("has-schema", id, idOf(held), at, grounding);
        waiting.push(held);
      }
    }
    return idOf(outermost);
  }

  /** Joins an endpoint to what it takes and gives. */
  join(endpoint: string, { protocol, messages = [], at, grounding }: SavedDetection<"declaration">, home?: Home): void {
    // A GraphQL type's name has no package, and so means something in one service only.
    const scope = protocol === "graphql" ? home : undefined;
    for (const type of messages.flatMap((name) => this.find(protocol, name, scope) ?? []))
      this.drafts.between("has-schema", endpoint, this.add(type, scope), at, grounding);
  }
}
