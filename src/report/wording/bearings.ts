import { type Bearings, type ModuleBearing, tokensOf } from "../../analysis/agents/schema.ts";
import type { History } from "../../analysis/history/schema.ts";
import { CATEGORY_NAMES, type Category } from "../../model/categories.ts";
import { groupBy } from "../../model/collections.ts";

// The terminal and the site both write the bearings, because churn is added only as they are shown.

const MOST_LANGUAGES = 4;

export interface BearingsSection {
  category: Category;
  modules: ModuleBearing[];
  symbols: number;
  lines: string[];
  tokens: number;
}

/** A path that holds a line break must not look like two lines. */
const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]/gu, "\ufffd");

function moduleLine(module: ModuleBearing, commits: number | undefined): string {
  const { id, file, category, symbols, dependencies, dependencyCount } = module;
  const more = dependencyCount > dependencies.length ? `+${dependencyCount - dependencies.length}` : "";
  const deps = dependencyCount > 0 ? ` deps=${dependencies.join(",")}${more}` : "";
  return `${id} ${oneLine(file)} ${category} n=${symbols}${deps}${commits ? ` churn=${commits}` : ""}`;
}

/** The categories that have modules, each with a line for every one. */
export function bearingsSections({ modules }: Bearings, history?: History): BearingsSection[] {
  const churn = new Map(history?.churn?.map(({ file, commits }) => [file, commits]));
  const inCategory = groupBy(modules, (module) => module.category);
  return CATEGORY_NAMES.flatMap((category) => {
    const members = inCategory.get(category);
    if (!members) return [];
    const lines = members.map((module) => moduleLine(module, churn.get(module.file)));
    const symbols = members.reduce((sum, module) => sum + module.symbols, 0);
    return { category, modules: members, symbols, lines, tokens: tokensOf(lines) };
  });
}

/** What a repository is, and a menu of its categories with what each costs to read. */
export function bearingsSummary(bearings: Bearings, sections: BearingsSection[]): string[] {
  const { title, languages, modules, symbols, home, central, unread } = bearings;
  const others = languages.length > MOST_LANGUAGES ? ` and ${languages.length - MOST_LANGUAGES} more` : "";
  const listed = (label: string, paths: string[]): string[] =>
    paths.length > 0 ? [`${label}: ${paths.join(", ")}`] : [];
  return [
    `${title}: ${modules.length} modules, ${symbols} symbols; ${languages.slice(0, MOST_LANGUAGES).join(", ")}${others}`,
    ...listed("Start at", home),
    ...listed("Most central", central),
    ...(unread > 0 ? [`Files not read, or read in part: ${unread}`] : []),
    "",
    "category: modules, symbols, tokens to list its modules",
    ...sections.map((each) => `${each.category}: ${each.modules.length}, ${each.symbols}, ~${each.tokens}`),
    `all: ~${sections.reduce((sum, each) => sum + each.tokens, 0)}`,
  ].map(oneLine);
}

/** The lines of some sections, under a key to their fields. */
export function bearingsListing(sections: BearingsSection[], history?: History): string[] {
  const churn = history?.churn
    ? `churn=commits in ${history.days} days`
    : `(No churn. ${history?.missing ?? "It was not counted."})`;
  return [
    `id file category n=symbols deps=the imports that it uses most ${churn}`,
    ...sections.flatMap((s) => s.lines),
  ];
}
