import { z } from "zod";
import { mainAuthors } from "../../analysis/history/commits.ts";
import type { Share } from "../../analysis/owners/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { by, unique } from "../../model/collections.ts";
import { authorsLine, couldNotSee, HOSTS, NO_CODEOWNERS } from "../../report/wording/health.ts";
import { cutLists, defineQuery, limitField, listing, pathField, type Reply, type Repository } from "../query.ts";
import { modulesUnder } from "../targets.ts";

function shareLine({ modules, lines, folders }: Share): string {
  const where = folders.map((each) => `${each.folder || "."}/ ${each.modules}`).join(", ");
  return `${plural(modules, "module")}, ${plural(lines, "line")} (${where})`;
}

/** `withRules` also says which lines decided. */
async function codeownersPart(
  repository: Repository,
  chosen: Set<string>,
  limit: number,
  withRules: boolean,
): Promise<Reply> {
  const owners = await repository.owners();
  if (!owners) return { data: { file: null, owners: null }, lines: [NO_CODEOWNERS], notes: [] };
  const modules = repository.catalogue.modules().filter(({ path }) => chosen.has(path));
  const { file, host, owners: shares, unowned, idleRules = [] } = owners.among(modules);
  const rules = unique(modules.flatMap(({ path }) => owners.rulesFor(path)))
    .sort(by(({ line }) => line))
    .map(({ pattern, line, owners: named }) => ({ pattern, line, owners: named }));
  const lists = { owners: shares, rules: withRules ? rules : [], idleRules: withRules ? [] : idleRules };
  const { data, notes } = cutLists(lists, limit);
  return {
    data: { file, host, ...data, unowned },
    lines: [
      `${file}, by ${HOSTS[host]}'s rules`,
      ...listing("owners", shares, limit, (share) => `${share.owner} ${shareLine(share)}`),
      ...(unowned.modules > 0 ? [`no owner: ${shareLine(unowned)}`] : []),
      ...listing("decided by", lists.rules, limit, (rule) => [`:${rule.line}`, rule.pattern, ...rule.owners].join(" ")),
      ...listing("rules that match no file", lists.idleRules, limit, ({ line, pattern }) => `:${line} ${pattern}`),
    ],
    notes,
  };
}

function authorsPart(repository: Repository, chosen: Set<string>): Reply {
  if (!repository.settings.health.authors) return { data: {}, lines: [], notes: [] };
  const log = repository.changeLog();
  if ("missing" in log) return { data: { authors: null }, lines: [], notes: [couldNotSee(log.missing)] };
  const authors = mainAuthors(log.commits.filter(({ files }) => files.some((file) => chosen.has(file)))) ?? [];
  const line = `most commits in the last ${log.days} days: ${authorsLine(authors) || "nobody has any"}`;
  return { data: { authors }, lines: [line], notes: [] };
}

export const owners = defineQuery({
  summary: "tell who owns the modules by CODEOWNERS, and which have no owner; with a path, by which rules",
  input: z.object({ path: pathField, limit: limitField(25, "entries of each list") }),
  arguments: ["path"],
  async answer(repository, { path, limit }) {
    const chosen = new Set(modulesUnder(repository, path));
    const owned = await codeownersPart(repository, chosen, limit, path !== undefined);
    const written = authorsPart(repository, chosen);
    return {
      data: { ...owned.data, ...written.data },
      lines: [...owned.lines, ...written.lines],
      notes: [...owned.notes, ...written.notes],
    };
  },
});
