import { z } from "zod";
import type { Catalogue } from "../analysis/agents/catalogue.ts";
import { CHARACTERS_PER_TOKEN } from "../analysis/agents/schema.ts";
import type { CodeOwners } from "../analysis/owners/ownership.ts";
import type { DiffReport } from "../model/diff.ts";
import type { ChangeLog } from "../model/history.ts";
import type { Linking, PeerStatus } from "../model/peers.ts";
import type { Settings } from "../model/settings.ts";
import type { Surface } from "../model/surface.ts";
import type { SearchableTexts } from "../model/tree.ts";
import type { JudgedClaim } from "../review/judged-claims.ts";

/** A repository among its peers. */
export interface Neighbourhood extends Linking {
  own: Surface;
  statuses: PeerStatus[];
}

/** What a question may know of a repository, as it is at this moment. */
export interface Repository {
  root: string;
  title: string;
  settings: Settings;
  catalogue: Catalogue;
  claimsAbout(id: string): JudgedClaim[];
  changeLog(): ChangeLog;
  /** Nothing where there is no CODEOWNERS. */
  owners(): Promise<CodeOwners | undefined>;
  searchableTexts(): Promise<SearchableTexts>;
  /** Nothing where there are no peers. */
  neighbourhood(): Promise<Neighbourhood | undefined>;
  /** The working tree against a commit. */
  diff(base: string, depth?: number): Promise<DiffReport>;
}

export interface Reply {
  /** For programs. */
  data: object;
  /** The same for people and agents. */
  lines: string[];
  /** What was cut, and what the graph could not see. */
  notes: string[];
}

export interface Query<Input extends z.ZodObject = z.ZodObject> {
  summary: string;
  /** Each field is a flag of the command, and a parameter of the MCP tool. */
  input: Input;
  /** The fields that the command takes as arguments, in order. */
  arguments?: (keyof z.output<Input> & string)[];
  letters?: Partial<Record<keyof z.output<Input> & string, string>>;
  /** What an MCP client gets unless it asks otherwise. A terminal can page or save a long answer, and a model cannot. */
  toolDefaults?: Partial<z.output<Input>>;
  /** The command line has a fuller command of this name. */
  toolOnly?: boolean;
  /** Its answer covers the gaps in the analysis. Any other ends with a note that counts them. */
  tellsOfGaps?: boolean;
  answer(repository: Repository, input: z.output<Input>): Reply | Promise<Reply>;
}

export const defineQuery = <Input extends z.ZodObject>(query: Query<Input>): Query<Input> => query;

export const TARGET_FORMS = "a short id, a full id, a name, a file, or file:line";

export const targetField = z.string().min(1).describe(TARGET_FORMS);
export const pathField = z.string().min(1).optional().describe("only in this file, folder or glob");
export const budgetField = z.int().min(100).optional().describe("the most tokens to list");
export const limitField = (usual: number, what: string) =>
  z.int().min(1).default(usual).describe(`the most ${what} to show`);

export const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** A heading with the whole count over the lines that are shown. Nothing when there are none. */
export function listing<T>(
  title: string,
  items: T[],
  limit: number,
  linesOf: (item: T) => string | string[],
): string[] {
  if (items.length === 0) return [];
  const count = items.length > limit ? `${limit} of ${items.length}` : items.length;
  return [`${title} (${count}):`, ...indented(items.slice(0, limit).flatMap(linesOf))];
}

/** Lists for `data`, each cut to the limit, with their whole lengths and a note if any was cut. */
export function cutLists<Lists extends Record<string, unknown[]>>(
  lists: Lists,
  limit: number,
): { data: Lists & { totals: Record<keyof Lists, number> }; notes: string[] } {
  const mapped = <T>(change: (list: unknown[]) => T) =>
    Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, change(list)])) as Record<keyof Lists, T>;
  const cut = Object.values(lists).reduce((sum, list) => sum + Math.max(0, list.length - limit), 0);
  return {
    data: { ...(mapped((list) => list.slice(0, limit)) as Lists), totals: mapped((list) => list.length) },
    notes: cut > 0 ? [`${cut} more left out; raise --limit.`] : [],
  };
}

/** How many of the first lines fit in a number of tokens. */
export function linesWithin(lines: string[], budget = Infinity): number {
  let room = budget * CHARACTERS_PER_TOKEN;
  const firstOver = lines.findIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  return firstOver < 0 ? lines.length : firstOver;
}

export const noteLine = (note: string): string => `note: ${note}`;
