import { z } from "zod";
import { describeWarning, gapsOf } from "../../model/warnings.ts";
import { unreadFiles } from "../blind-spots.ts";
import { cutLists, defineQuery, limitField, listing } from "../query.ts";

export const warnings = defineQuery({
  summary: "list the gaps in the analysis: what could not be read, and where a limit cut a result",
  input: z.object({ limit: limitField(50, "gaps") }),
  tellsOfGaps: true,
  answer({ catalogue }, { limit }) {
    const gaps = gapsOf(catalogue.graph);
    const { approximations = [] } = catalogue.graph;
    const { data, notes } = cutLists({ warnings: gaps, approximations }, limit);
    const lines = [
      ...(gaps.length > 0 ? listing("gaps", gaps, limit, describeWarning) : ["The analysis gave no warnings."]),
      ...listing("approximations, which most code causes", approximations, limit, describeWarning),
    ];
    return { data, lines, notes: [...notes, ...unreadFiles(catalogue)] };
  },
});
