import { z } from "zod";
import { configurableDialects } from "../model/conventions.generated.ts";
import { MOST_PEERS } from "../model/peers.ts";
import { sourceModeSchema } from "../model/settings.ts";
import { modelKeys } from "./model.ts";
import { hostsSchema, peerSchema } from "./peers.ts";
import { globs, levelOrOff, ruleSchema } from "./rules.ts";

export const CONFIG_VERSION = 1;

export const configSchema = z
  .strictObject({
    version: z.literal(CONFIG_VERSION).optional().describe("The version of this file's format."),
    title: z
      .string()
      .min(1)
      .optional()
      .describe("The atlas's title. By default from a manifest, the git remote or the folder's name."),
    include: globs("Analyse only these files and folders.").optional(),
    exclude: globs("Leave out these files and folders.").optional(),
    tests: globs("Test files, beyond those that each language's conventions name.").optional(),
    languages: z
      .strictObject(Object.fromEntries(configurableDialects.map(([id, about]) => [id, globs(about).optional()])))
      .optional()
      .describe(
        "Files whose names don't tell their language. A pattern with no extension takes only files that have none.",
      ),
    traces: globs("OpenTelemetry trace files (OTLP JSON), whose spans add to the service map.").optional(),
    home: z
      .string()
      .min(1)
      .optional()
      .describe("The file where a newcomer should start. By default the best entry point."),
    components: z
      .array(
        z.strictObject({
          name: z.string().min(1),
          paths: globs("The files and folders that make it up. The first component that matches a file takes it."),
          description: z.string().optional(),
        }),
      )
      .optional()
      .describe("The parts of the architecture. By default they come from the folder tree."),
    source: sourceModeSchema
      .optional()
      .describe("Publish the source in the atlas (embed), link to its host (link), or neither (none)."),
    source_url: z
      .string()
      .regex(/^https?:\/\/.*\{path\}/, { error: "expected an http(s) address that holds {path}" })
      .optional()
      .describe(
        "A link to a line of source, with {commit}, {path} and {line} to fill in. GitHub and GitLab need none.",
      ),
    atlas_url: z
      .string()
      .regex(/^https?:\/\//, { error: "expected an http(s) address" })
      .optional()
      .describe("Where the atlas is published. Reports link to it."),
    peers: z
      .array(peerSchema)
      .max(MOST_PEERS)
      .optional()
      .describe("Other repositories that use this one, or that it uses. Reports and queries then see across."),
    hosts: hostsSchema.optional().describe("The host names by which other repositories' requests mean this one."),
    impact_depth: z
      .int()
      .positive()
      .optional()
      .describe("How many steps a report follows a change's impact. By default 3."),
    levels: z
      .record(z.string(), levelOrOff)
      .optional()
      .describe("The level of a rule, by its name, such as new-cycle."),
    rules: z.array(ruleSchema).optional().describe("Architecture rules, which check and diff hold the code to."),
    health: z
      .strictObject({
        authors: z.boolean().optional().describe("Name those who changed a file most. By default no author is read."),
        public: globs("Files whose exports are used from outside the repository, and so are never unused.").optional(),
      })
      .optional()
      .describe("The health page and its queries."),
    max_file_kb: z.int().positive().optional().describe("Larger source files are skipped and listed. By default 2000."),
    ...modelKeys,
  })
  .meta({ title: "archatlas.yml" });

export const configJsonSchema = (): object => z.toJSONSchema(configSchema, { target: "draft-7" });
