import { z } from "zod";
import type { Graph } from "./graph.ts";

/** Something that the analysis could not read, or a limit that cut its result. */
export const gapSchema = z.object({ file: z.string(), line: z.int().positive().optional(), message: z.string() });
export type Gap = z.infer<typeof gapSchema>;

/** The warnings that say a fact may be missing from the graph. */
export const gapsOf = ({ warnings }: Pick<Graph, "warnings">): Gap[] => warnings.filter(({ siteOnly }) => !siteOnly);

export const describeWarning = ({ file, line, message }: Gap): string => `${file}${line ? `:${line}` : ""}: ${message}`;

/** "Warning" alone is also a finding's level, so a count of these has a name of its own. */
export const countOfGaps = ({ length }: Gap[]): string => `${length} ${length === 1 ? "gap" : "gaps"} in the analysis`;
