import { z } from "zod";
import { CHARACTERS_PER_TOKEN } from "../../analysis/agents/schema.ts";
import { cutLists, defineQuery, limitField } from "../query.ts";

export const diff = defineQuery({
  summary: "tell what the edits in the working tree change, what they can break, and which tests to run",
  input: z.object({
    base: z.string().min(1).default("HEAD").describe("the branch or commit to compare with"),
    depth: z.int().min(1).max(100).optional().describe("how many steps impact follows"),
    budget: z.int().min(500).default(4000).describe("the most tokens of text"),
    limit: limitField(100, "entries of each list of the JSON"),
  }),
  toolOnly: true,
  tellsOfGaps: true,
  async answer(repository, { base, depth, budget, limit }) {
    const { diffMarkdown } = await import("../../report/diff-markdown.ts");
    const report = await repository.diff(base, depth);
    const { changes, impact, tests, testReasons, untested, findings, warnings = [] } = report;
    const { data, notes } = cutLists({ changes, impact, tests, testReasons, untested, findings, warnings }, limit);
    // Links would cost tokens, and could not lead to edits that are not pushed.
    const text = diffMarkdown({ ...report, sourceUrl: undefined, atlasUrl: undefined }, budget * CHARACTERS_PER_TOKEN);
    return {
      data: { ...report, ...data },
      lines: text.split("\n"),
      notes: notes.map((note) => `In the JSON, ${note}`),
    };
  },
});
