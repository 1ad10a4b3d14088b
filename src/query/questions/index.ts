import { z } from "zod";
import { detailSchema } from "../../analysis/agents/schema.ts";
import { categorySchema } from "../../model/categories.ts";
import { compactIndex, indexLines } from "../../report/levels.ts";
import { unreadFiles } from "../blind-spots.ts";
import { budgetField, defineQuery, pathField } from "../query.ts";
import { modulesUnder } from "../targets.ts";

export const index = defineQuery({
  summary: "list every symbol at one level of detail, file by file",
  input: z.object({
    level: detailSchema.default("index").describe("how much to say of each symbol"),
    path: pathField,
    category: categorySchema.optional().describe("only modules of this category"),
    budget: budgetField,
  }),
  toolDefaults: { budget: 8000 },
  answer(repository, { level, path, category, budget }) {
    const { catalogue } = repository;
    const paths = modulesUnder(repository, path).filter((each) => !category || catalogue.categoryOf(each) === category);
    const data = compactIndex(catalogue, paths, level, budget);
    const cut = `${data.omitted} symbols left out; narrow it with --path or --category, or raise --budget.`;
    return { data, lines: indexLines(data), notes: [...(data.omitted > 0 ? [cut] : []), ...unreadFiles(catalogue)] };
  },
});
