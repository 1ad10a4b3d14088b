import { z } from "zod";
import { takeBearings } from "../../analysis/agents/bearings.ts";
import type { Bearings } from "../../analysis/agents/schema.ts";
import { churnOf } from "../../analysis/history/commits.ts";
import { programHomesOf } from "../../analysis/homes.ts";
import { ranksOf } from "../../analysis/ranks.ts";
import { categorySchema } from "../../model/categories.ts";
import { bearingsListing, bearingsSections, bearingsSummary } from "../../report/wording/bearings.ts";
import { budgetField, defineQuery, linesWithin, type Repository } from "../query.ts";

function bearingsOf({ catalogue, settings, title }: Repository): Bearings {
  const { graph } = catalogue;
  const { byCentrality, centralityOf } = ranksOf(graph);
  const central = byCentrality.filter((path) => centralityOf(path) > 0);
  const home = programHomesOf(graph, settings).flatMap(({ homes }) => homes);
  return takeBearings(catalogue, { title, home, central });
}

export const bearings = defineQuery({
  summary: "get your bearings: a short summary with a menu of categories, or the modules of one",
  input: z.object({
    category: categorySchema.optional().describe("list the modules of this category"),
    full: z.boolean().default(false).describe("list every module"),
    budget: budgetField,
  }),
  arguments: ["category"],
  toolDefaults: { budget: 8000 },
  answer(repository, { category, full, budget }) {
    const found = bearingsOf(repository);
    const history = churnOf(repository.catalogue.graph, repository.changeLog());
    const sections = bearingsSections(found, history);
    const { version: _, modules, ...head } = found;
    const categories = sections.map(({ category, modules, symbols, tokens }) => ({
      category,
      modules: modules.length,
      symbols,
      tokens,
    }));
    const data = { ...head, moduleCount: modules.length, categories };
    if (!category && !full) return { data, lines: bearingsSummary(found, sections), notes: [] };

    const chosen = sections.filter((section) => !category || section.category === category);
    if (chosen.length === 0) return { data: { ...data, modules: [] }, lines: [`No module is ${category}.`], notes: [] };
    const lines = bearingsListing(chosen, history);
    const kept = linesWithin(lines, budget);
    const churn = new Map(history.churn?.map(({ file, commits }) => [file, commits]));
    const listed = chosen
      .flatMap((section) => section.modules)
      .slice(0, Math.max(0, kept - 1))
      .map((module) => ({ ...module, churn: history.churn ? (churn.get(module.file) ?? 0) : null }));
    return {
      data: { ...data, modules: listed },
      lines: lines.slice(0, kept),
      notes: kept < lines.length ? [`${lines.length - kept} modules left out; raise --budget.`] : [],
    };
  },
});
