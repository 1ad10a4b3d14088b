import { by, groupBy } from "../../model/collections.ts";
import type { Place } from "../../model/services.ts";
import type { Drafts } from "../assemble/drafts.ts";
import type { Home } from "../assemble/homes.ts";
import type { Seen } from "../seen.ts";

type MessageType = Seen<"message-type">;

/** Of the copies of a contract, the one that is nearest to the root is taken for the original. */
export const originalFirst = by<{ at: Place; generated?: boolean }>(
  ({ generated }) => Number(generated ?? false),
  ({ at }) => at.file.split("/").length,
  ({ at }) => at.file,
  ({ at }) => at.line,
);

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

  private add({ name, fields, summary, technology, at, grounding }: MessageType, home?: Home): string {
    const id = `schema:${home?.name ?? ""}:${name}`;
    const draft = { id, name, fields, summary, technology, service: home?.id, seenAt: [at], grounding };
    if (!this.added.has(id)) this.drafts.entity({ ...draft, kind: "schema" });
    this.added.add(id);
    return id;
  }

  /** Joins an endpoint to what it takes and gives. */
  join(endpoint: string, { protocol, messages = [], at, grounding }: Seen<"declaration">, home?: Home): void {
    // A GraphQL type's name has no package, and so means something in one service only.
    const scope = protocol === "graphql" ? home : undefined;
    for (const name of messages) {
      const copies = this.copies.get(`${protocol} ${name}`) ?? [];
      const type = (scope && copies.find((each) => this.drafts.homes.of(each.at.file) === scope)) ?? copies[0];
      if (type) this.drafts.between("has-schema", endpoint, this.add(type, scope), at, grounding);
    }
  }
}
