import { z } from "zod";
import { type HomeRecord, homeSchema } from "../../analysis/schema.ts";
import { diagramSchema } from "../shared/diagrams/schema.ts";

const count = z.int().nonnegative();

const rankedModule = z.object({ file: z.string(), value: z.number(), summary: z.string().optional() });

export const overviewSchema = z.object({
  /** From the root manifest. */
  description: z.string().optional(),
  version: z.string().optional(),
  license: z.string().optional(),
  /** The opening paragraphs of the README, as plain text. */
  readme: z.object({ file: z.string(), paragraphs: z.array(z.string()) }).optional(),
  totals: z.object({ modules: count, testModules: count, lines: count, symbols: count }),
  /** Largest first. */
  languages: z.array(
    z.object({ id: z.string(), label: z.string(), files: count, lines: count, generatedLines: count.optional() }),
  ),
  /** The source files in languages that are not read. Absent where there are none. */
  unread: z.array(z.object({ id: z.string(), label: z.string(), files: count })).optional(),
  /** The top-level components, tests last. The diagram leaves tests out. */
  components: z.array(z.string()),
  diagram: diagramSchema,
  /** One file; the top few on a tie; none when there is no code. */
  home: z.array(z.string()),
  /** Those, and then the Home of each other program. Absent in an older bundle. */
  homes: z.array(homeSchema).optional(),
  /** The top of each rank: lines; distinct callers from other modules; share of centrality, from 0 to 1. */
  largest: z.array(rankedModule),
  mostCalled: z.array(rankedModule),
  mostCentral: z.array(rankedModule),
  mostCalledSymbols: z.array(z.object({ id: z.string(), file: z.string(), callers: count })),
});
export type Overview = z.infer<typeof overviewSchema>;

export const homesIn = ({ home, homes }: Overview): HomeRecord[] => homes ?? home.map((file) => ({ file }));
