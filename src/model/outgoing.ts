import { z } from "zod";
import { type Grounding, groundingSchema } from "./grounding.ts";
import { operationSchema, protocolSchema } from "./operations.ts";

// What the analysis keeps for other repositories to be matched with. It reaches an atlas only through the surface.

const line = z.int().positive();
const flag = z.literal(true).optional();

/** A line, with the code and the service that it belongs to. */
export const siteSchema = z.object({
  service: z.string().optional(),
  /** A symbol, or the file for its top level. */
  code: z.string().optional(),
  file: z.string(),
  line,
});
export type CodeSite = z.infer<typeof siteSchema>;

export const outgoingRequestSchema = siteSchema.extend({
  protocol: protocolSchema,
  operation: operationSchema,
  /** Absent where the address is relative or local, or its start is unknown. */
  host: z.string().optional(),
  /** The peer that the config says it goes to. */
  peer: z.string().optional(),
  /** Something unknown comes before the path. */
  open: flag,
  /** Too little of the path is known, or published, to match it. */
  hidden: flag,
  mayHaveBase: flag,
  byShape: z.enum(["library", "alone"]).optional(),
  /** An endpoint of its own repository fits it too, so only a host can say that it leaves. */
  servedHere: flag,
  /** It counts as a request only if some endpoint matches it. */
  ifServed: flag,
  grounding: groundingSchema,
});
export type OutgoingRequest = z.infer<typeof outgoingRequestSchema>;

export interface Outgoing {
  /** Those that are built and deployed here. */
  services: { name: string; hosts: string[]; needs: string[] }[];
  requests: OutgoingRequest[];
  /** The listeners that hear every channel that fits a regular expression. */
  patterns: (CodeSite & { broker: string; name: string; pattern: string; grounding: Grounding })[];
  /** The ids of the endpoints whose router ignores case. */
  caseBlind: string[];
  /** The methods that may serve RPCs whose contract is in another repository, each named `Service/method`. */
  rpcHandlers: (CodeSite & { name: string; grounding: Grounding })[];
}

// A path says how a value is reached, as a name and then steps: `.name` takes a member, `()` a call's result or an
// instance of a type, `(0)` or `(key)` a parameter, and `[]` or `[0]` an item. So `hono.Hono().get(1)(0).req` is the
// member `req` of the first parameter of the callback that is given second to `get`.

/** In a path, the name of a class's constructor. */
export const CONSTRUCTOR = "{new}";

/** In a path, the step to the fields that a construction sets by keyword. */
export const KEYWORDS = "(=)";

/** What a symbol's declaration says of the project's types that can be reached from it. */
export interface DeclaredTypes {
  symbol: string;
  /** Steps from the symbol, and the symbol that they lead to. With no step, it is or holds that one. */
  paths: [steps: string, target: string][];
}

/** The first place in a symbol, or at a file's top level, that names something of an outside package. */
export interface OutsideName {
  package: string;
  /** How it was reached, such as `express.Router().get`. */
  path: string;
  code: string;
  file: string;
  line: number;
  /** The name is only taken to come from a namespace that the file imports whole. */
  isGuess?: true;
  /** The code is a member of a class with an outside base, and overrides this if that base has it. */
  overrides?: true;
}

/** The names that a package's public module gives, each with the symbol that it stands for, if that is known. */
export interface PublicNames {
  file: string;
  names: [name: string, symbol: string | null][];
}
