import { z } from "zod";
import { hiddenUseSchema, impactSchema } from "../../analysis/schema.ts";
import { groupBy } from "../../model/collections.ts";
import { edgeSchema, fileSchema, type SymbolRecord, sourceLinkSchema, symbolSchema } from "../../model/graph.ts";
import { holderOf } from "../../model/members.ts";

const count = z.int().nonnegative();

/** All that a module's page shows. */
export const moduleSchema = z.object({
  file: fileSchema,
  /** One plain sentence: from its doc comment, or else from what it declares. */
  summary: z.string(),
  /** From the top-level component down to the one that holds it. */
  components: z.array(z.string()),
  symbols: z.array(symbolSchema),
  /** What it declares and other files define, each at its line here. */
  prototypes: z.array(symbolSchema.pick({ id: true, file: true, signature: true, doc: true, line: true })).optional(),
  /** The edges that this file states, then those that other files state of its symbols. */
  edges: z.array(edgeSchema),
  /** The edges of other files that end in it, or at its package's folder. */
  incoming: z.array(edgeSchema),
  /** How many more methods each of its own may override, or be overridden by, than those edges list. */
  unlistedOverrides: z.array(z.object({ id: z.string(), bases: count, overriders: count })).optional(),
  /** For the module, and each symbol that has few users: where else its name stands. */
  hiddenUses: z.array(hiddenUseSchema.extend({ id: z.string() })).optional(),
  /** `dependents` can be broken by a change here; `dependencies` can break it. */
  impact: z.object({ dependents: impactSchema, dependencies: impactSchema }),
  cycles: z.array(z.string()),
  /** Whether an entry point or a test reaches it. */
  reached: z.boolean(),
  /** What kind of module it is, such as `data_model`, and the domains that it touches, such as `HTTP`. */
  category: z.string().optional(),
  tags: z.array(z.string()).optional(),
});
export type Module = z.infer<typeof moduleSchema>;

/** What a page says of a symbol's overrides that are only counted. */
export function unlistedNotes(unlisted: Module["unlistedOverrides"], symbol: string): string[] {
  const { bases, overriders } = unlisted?.find(({ id }) => id === symbol) ?? {};
  return [
    ...(bases ? [`May override ${bases} methods, which are too many to list.`] : []),
    ...(overriders ? [`May be overridden by ${overriders} methods, which are too many to list.`] : []),
  ];
}

/** Sorts a module's symbols into those that have a section, and by owner the data members that are folded into one. */
export function foldMembers(symbols: SymbolRecord[]): {
  sections: SymbolRecord[];
  membersOf(id: string): SymbolRecord[];
} {
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const byOwner = groupBy(symbols, (symbol) => holderOf(symbol, (id) => byId.get(id)));
  return { sections: byOwner.get(undefined) ?? [], membersOf: (id) => byOwner.get(id) ?? [] };
}

export const sourceSchema = z.object({ path: z.string(), text: z.string(), links: z.array(sourceLinkSchema) });
export type ModuleSource = z.infer<typeof sourceSchema>;
