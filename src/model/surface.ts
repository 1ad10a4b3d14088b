import { z } from "zod";
import { groundingSchema } from "./grounding.ts";
import { operationSchema, protocolSchema } from "./operations.ts";
import { outgoingRequestSchema, siteSchema } from "./outgoing.ts";
import { placeSchema } from "./services.ts";

/** At the top of a bundle and of a site. */
export const SURFACE_FILE = "surface.json";
export const SURFACE_PROFILE = "archatlas-surface";
export const SURFACE_FORMAT = 1;

const names = z.array(z.string());
const count = z.int().nonnegative();
const flag = z.literal(true).optional();
const grounded = siteSchema.extend({ grounding: groundingSchema });

/** The code that sends a request or a message when this runs. */
const leadsTo = names.optional();

export const offeredEndpointSchema = grounded.extend({
  /** The entity's, by which its page is found. */
  id: z.string(),
  protocol: protocolSchema,
  operation: operationSchema,
  /** The other paths that reach it. */
  alsoAt: names.optional(),
  ignoresCase: flag,
  leadsTo,
});
export type OfferedEndpoint = z.infer<typeof offeredEndpointSchema>;

/** A method of a gRPC server whose contract is kept elsewhere. It counts as an endpoint only where a request names it. */
export const rpcHandlerSchema = grounded.extend({
  /** `Service/method`, with no package, as the code spells them. */
  name: z.string(),
  leadsTo,
});
export type OfferedRpcHandler = z.infer<typeof rpcHandlerSchema>;

/** One publisher of a channel, or one listener. */
export const channelEndSchema = grounded.extend({
  broker: z.string(),
  name: z.string(),
  /** A listener hears every channel that fits this regular expression. */
  pattern: z.string().optional(),
  leadsTo,
});
export type ChannelEnd = z.infer<typeof channelEndSchema>;

export const offeredTableSchema = grounded.extend({
  id: z.string(),
  name: z.string(),
  columns: z.array(placeSchema.extend({ name: z.string() })),
  /** Only a model declares it, so the schema may be another repository's. */
  modelOnly: flag,
});
export type OfferedTable = z.infer<typeof offeredTableSchema>;

export const tableUseSchema = grounded.extend({
  name: z.string(),
  mode: z.enum(["reads", "writes", "maps"]),
  /** The words of its queries that may be columns, in lower case; or a model's columns. */
  columns: names,
  /** Its queries name other tables too, whose columns those may be. */
  joined: flag,
});
export type UsedTable = z.infer<typeof tableUseSchema>;

export const offeredExportSchema = placeSchema.extend({
  /** As an importer writes it after the module: `Cart.total`. A type that no import names is in braces. */
  name: z.string(),
  /** The symbol's id, less its file, where that differs from the name. Empty where it stands for no symbol. */
  symbol: z.string().optional(),
  /** The full name under which its members are listed, if that is another. */
  sameAs: z.string().optional(),
  /** The full names of the types whose members it has too. */
  bases: names.optional(),
  /** The full name of the type that calling it gives. */
  gives: z.string().optional(),
  /** The same for the type of a field or a variable. */
  holds: z.string().optional(),
  /**
   * What else it leads to: the steps of a path, and the full names at their end. `(*)` is any argument, and `(1 key)`
   * one that may also be given by keyword.
   */
  leadsTo: z.record(z.string(), names).optional(),
  /** It has `leadsTo`, and is a type. `()` then makes an instance of it, and does not call it. */
  isType: flag,
});
export type OfferedExport = z.infer<typeof offeredExportSchema>;

export const offeredPackageSchema = grounded.extend({
  name: z.string(),
  family: z.string(),
  /** It serves endpoints, so an import counts only if a manifest or its own spelling names the package. */
  application: flag,
  /** Its users' imports name modules, and what they take from those may go unseen. */
  importsNoNames: flag,
  modules: z.array(
    z.object({
      name: z.string(),
      file: z.string(),
      exports: z.array(offeredExportSchema),
      /** It may give names that are not listed. */
      isOpen: flag,
    }),
  ),
});
export type OfferedPackage = z.infer<typeof offeredPackageSchema>;

/** All that is named of one outside package. */
export const importedPackageSchema = z.object({
  name: z.string(),
  family: z.string(),
  grounding: groundingSchema,
  names: z.array(
    z.object({
      /** How it is reached, such as `express.Router().get`. `outgoing.ts` lists the steps. */
      path: z.string(),
      sites: z.array(siteSchema),
      /** The name is only taken to come from a namespace that is imported whole. */
      isGuess: flag,
      /** How many further sites are left out. */
      more: count.optional(),
    }),
  ),
  /** The paths that only the package's own types can judge. There are many, so their sites are kept short. */
  further: z
    .object({
      /** Each is a file, a symbol's id less that file or else nothing, and a service if there are several. */
      places: z.array(names),
      /** By path, pairs of an index into `places` and a line. */
      uses: z.record(z.string(), z.array(count)),
      /** The same for members of a class with a base in the package, which override that path if it exists. */
      overrides: z.record(z.string(), z.array(count)),
    })
    .optional(),
});
export type ImportedPackage = z.infer<typeof importedPackageSchema>;

/** What one repository offers to others, and what it uses of them. Tests are left out. */
export const surfaceSchema = z.object({
  profile: z.literal(SURFACE_PROFILE),
  format: z.literal(SURFACE_FORMAT),
  name: z.string().min(1),
  url: z.string().optional(),
  /** Where the analysed folder lies in its repository, unless at the root. */
  folder: z.string().optional(),
  /** In a bundle these two stand in the manifest alone. */
  commit: z
    .string()
    .regex(/^[\da-f]{7,64}$/)
    .optional(),
  uncommitted: flag,
  atlasUrl: z.string().optional(),
  /** A link to a line on the code's host, with `{commit}`, `{path}` and `{line}` to fill in. */
  sourceUrl: z.string().optional(),
  /** The other names by which requests reach this repository. */
  hosts: names,
  services: z.array(z.object({ name: z.string(), hosts: names, needs: names })),
  /** The packages that its manifests list, each after its language family and a space. */
  dependencies: names,
  /** The peers that the config says use the same database. */
  sharesDatabaseWith: names,
  offers: z.object({
    endpoints: z.array(offeredEndpointSchema),
    rpcHandlers: z.array(rpcHandlerSchema).optional(),
    channels: z.array(channelEndSchema),
    tables: z.array(offeredTableSchema),
    packages: z.array(offeredPackageSchema),
  }),
  uses: z.object({
    requests: z.array(outgoingRequestSchema),
    channels: z.array(channelEndSchema),
    tables: z.array(tableUseSchema),
    packages: z.array(importedPackageSchema),
  }),
  /** The requests from one of its own services to another, each with the endpoint's id. */
  within: z.array(grounded.extend({ endpoint: z.string() })),
  /** What its analysis could not see: files not read in full, and uses whose target could not be told. */
  unseen: z.object({
    files: count,
    requests: count,
    channels: count,
    tables: count,
    /** It imports a gRPC library and has no contract or stub to name its RPCs by. */
    rpcs: flag,
  }),
});
export type Surface = z.infer<typeof surfaceSchema>;

/** A bundle's surface as it stands by itself. */
export const withCommit = (
  surface: Surface,
  { commit, uncommitted }: { commit: string | null; uncommitted?: true },
): Surface => ({ ...surface, commit: commit ?? undefined, uncommitted });
