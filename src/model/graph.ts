import { z } from "zod";
import { behaviourSchema, type IdiomMark } from "./marks.ts";
import type { DeclaredTypes, OutsideName, PublicNames } from "./outgoing.ts";
import type { Inferred } from "./services.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

export const skipReasonSchema = z.enum([
  "unsupported-language",
  "minified",
  "binary",
  "oversized",
  "unreadable",
  "submodule",
]);
export type SkipReason = z.infer<typeof skipReasonSchema>;

export const problemSchema = z.object({ line: line.optional(), message: z.string() });
export type Problem = z.infer<typeof problemSchema>;

export const fileSchema = z.object({
  path: z.string(),
  /** An id such as `typescript`, `vue` or `python`; `unknown` for a submodule. */
  language: z.string(),
  status: z.enum(["parsed", "partial", "skipped"]),
  reason: skipReasonSchema.optional(),
  /** Where reading failed, or why the file was skipped. */
  problems: z.array(problemSchema).optional(),
  lines: count,
  /** A hash of the text, whatever its line ends. Empty for a skipped file. */
  hash: z.string(),
  /** Hashes of its top-level statements, and of the names that it imports. Both ignore layout and comments. */
  codeHash: z.string().optional(),
  importsHash: z.string().optional(),
  /** For a single-file component: `codeHash` with its markup. Review decisions are bound to this one. */
  wholeHash: z.string().optional(),
  test: z.boolean(),
  /** A test file that a runner can be given, as apart from a helper or a fixture. */
  suite: z.boolean().optional(),
  generated: z.boolean(),
  /** A header that does nothing when it is included again. */
  guarded: z.boolean().optional(),
  /** The file's own doc comment, as plain text. */
  doc: z.string().optional(),
});
export type FileRecord = z.infer<typeof fileSchema>;

export const symbolKindSchema = z.enum([
  "function",
  "method",
  "constructor",
  "property",
  "field",
  "class",
  "interface",
  "type",
  "enum",
  "namespace",
  "constant",
  "variable",
  "program",
  "section",
  "paragraph",
  "step",
]);
export type SymbolKind = z.infer<typeof symbolKindSchema>;

export const symbolSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: symbolKindSchema,
  file: z.string(),
  /** Where the name stands. */
  line,
  startLine: line,
  endLine: line,
  /** The symbol of the same file that this one is declared in. */
  parent: z.string().optional(),
  /** The declaration without its body, on one line, cut when very long. */
  signature: z.string(),
  /** The doc comment as written, less its comment marks. */
  doc: z.string().optional(),
  /** Whether code outside the file is meant to use it. */
  exported: z.boolean(),
  /** It is test code, whatever its file is. */
  test: z.boolean().optional(),
  /** A method that is declared to override another, which need not be in the project. */
  overrides: z.boolean().optional(),
  /** For a definition: where its prototypes stand, those of its own file aside. */
  prototypes: z.array(z.object({ file: z.string(), line })).optional(),
  /** A prototype for which the project has no definition. */
  declaredOnly: z.boolean().optional(),
  /** Both hashes ignore layout and comments. */
  signatureHash: z.string(),
  bodyHash: z.string(),
  behaviour: behaviourSchema.optional(),
});
export type SymbolRecord = z.infer<typeof symbolSchema> & {
  /** The signature with its values left out, where it has any. It is in no bundle and no export. */
  bareSignature?: string;
  /** A type's `bodyHash` with its fields counted in. Like the next, it is in no bundle and no export. */
  wholeHash?: string;
  /** A field, or another member that is given a value as a field is. */
  stored?: boolean;
  /** See `Declaration.abstract`. */
  abstract?: "always" | "when-constructed";
  /** Where methods overload: the number of its parameters. */
  arity?: number;
  /** How many bases it names. One that is built in, or cannot be followed, has no edge. */
  baseCount?: number;
};

export const timingSchema = z.enum(["load", "deferred", "type"]);
export type Timing = z.infer<typeof timingSchema>;

/** A `flow` passes control with no call: from a paragraph on into the next, or from a job to its step. */
export const edgeKindSchema = z.enum(["import", "call", "inherit", "override", "reference", "flow"]);
export type EdgeKind = z.infer<typeof edgeKindSchema>;

export const certaintySchema = z.enum(["certain", "possible", "unresolved"]);

/** Too many arguments, a keyword that no parameter has, or a required parameter that is not given. */
const mismatchSchema = z.object({ is: z.enum(["surplus", "unknown", "missing"]), name: z.string().optional() });
export type Mismatch = z.infer<typeof mismatchSchema>;

/** What a statement does to a data item. One that it `passes` to another program may be set there. */
export const accessSchema = z.enum(["sets", "reads", "branches", "passes"]);
export type Access = z.infer<typeof accessSchema>;

export const edgeSchema = z.object({
  kind: edgeKindSchema,
  /** A symbol, or the file for an import and for top-level code. */
  from: z.string(),
  /** By scope: a symbol, file, asset or package folder; an outside package; the text as written. */
  to: z.string(),
  scope: z.enum(["project", "external", "unresolved"]),
  certainty: certaintySchema,
  /** The rule that decided the edge: a key of `RULES`, or a framework's versioned rule. */
  rule: z.string(),
  /** The file that states the edge, which `line` counts in. `from` is in it, unless `fromFile` is given. */
  file: z.string(),
  line,
  /** The file that `from` is in, where that is another: Rust may implement a trait far from the type. */
  fromFile: z.string().optional(),
  /** The analysed file that `to` is, or is in. Absent for assets, folders and all that is outside. */
  toFile: z.string().optional(),
  /** The name as written; for an import, its specifier. */
  name: z.string().optional(),
  /** Imports only. */
  timing: timingSchema.optional(),
  /** Unresolved calls only: how many declarations share the name. */
  candidates: count.optional(),
  /** A certain call's arguments don't fit the parameters, or an override cannot take the calls of what it overrides. */
  misfit: z.boolean().optional(),
  /** Why such a call does not fit, where its target has one signature. */
  mismatch: mismatchSchema.optional(),
  /** Of a reference to a data item, in a language whose statements tell. */
  access: accessSchema.optional(),
});
export type Edge = z.infer<typeof edgeSchema>;

/**
 * Each of `overriders` may override each of `bases`, all being methods of one name. Where both are many, this stands
 * in for their `override` edges, whose number would grow with the square of the code.
 */
export interface OverrideGroup {
  name: string;
  /** A key of `RULES`. */
  rule: string;
  overriders: string[];
  bases: string[];
}

/** A span of source text that names something in the project. Columns count UTF-16 units from 0. */
export const sourceLinkSchema = z.object({
  line,
  column: count,
  length: z.int().positive(),
  /** A symbol of `toFile`, or that file itself. */
  to: z.string(),
  toFile: z.string(),
  certain: z.boolean(),
});
export type SourceLink = z.infer<typeof sourceLinkSchema>;

/** What one manifest (`package.json`, `pyproject.toml`, `go.mod`) says of its project. */
export const projectSchema = z.object({
  manifest: z.string(),
  /** Empty for the repository's root. */
  folder: z.string(),
  /** The id of the adapter that read it. */
  family: z.string(),
  name: z.string().optional(),
  description: z.string().optional(),
  version: z.string().optional(),
  license: z.string().optional(),
  /** Its manifest forbids publishing it. */
  private: z.literal(true).optional(),
  /** Its manifest offers modules by a pattern, and not one by one: all that they export, or only their types. */
  wildcardExports: z.enum(["all", "types"]).optional(),
  dependencies: z.array(z.string()),
});
export type Project = z.infer<typeof projectSchema>;

export const entryKindSchema = z.enum(["command", "app", "script", "main", "library", "subpackage"]);
export type EntryKind = z.infer<typeof entryKindSchema>;

/** One piece of evidence that a file is a way into the code. A file may have several. */
export const entrySignalSchema = z.object({
  file: z.string(),
  symbol: z.string().optional(),
  /**
   * `command`: installed as an executable. `app`: makes a framework's application object. `script`: run by a
   * manifest's script. `main`: has a main guard, main function or shebang. `library`: a package's main public
   * module. `subpackage`: one of its other public modules.
   */
  kind: entryKindSchema,
  /** For people, such as `the "flask" console script`. */
  reason: z.string(),
  seenAt: z.object({ file: z.string(), line: line.optional() }),
  /** For `library` and `subpackage`: the symbols that the file makes public, wherever they are declared. */
  exports: z.array(z.string()).optional(),
  /** For `subpackage`: the specifier that its manifest gives it. */
  specifier: z.string().optional(),
});
export type EntrySignal = z.infer<typeof entrySignalSchema>;

/** A name that was looked for where all that could declare it is known, and is not there. */
export interface AbsentName {
  file: string;
  line: number;
  name: string;
  /** The module that it was asked of, if any. */
  module?: string;
}

/** How a language's code can be in use with no edge to it. Each string is a regular expression. */
export interface Usage {
  /** The names that the language or its standard library calls. */
  implicitNames?: string;
  /** The signatures of what holds no code, and only marks a place. */
  emptySignatures?: string;
  /** The first line of a block that describes, or adds to, what is declared elsewhere. */
  ambientBlocks?: string;
  /** The decorators, annotations and attributes that hand their declaration to nothing. */
  inertMarkers?: string;
  /** The names of methods that serialisers and templates call by the name of a property. */
  accessors?: string;
  /** Outside code can call a method of an object whose class declares no base for it. */
  callsByShape?: true;
  /** Each export is declared as one, and a package offers only those that its entry modules pass on. */
  exportsByName?: true;
  /** The paths that no other repository can import. */
  internalPaths?: string;
  /** The paths whose declarations are read by a tool, such as the type checker. */
  toolPaths?: string;
}

/** What linking and the framework rules give. Every list is sorted, the edges by file and line. */
export interface Graph extends Inferred {
  files: FileRecord[];
  symbols: SymbolRecord[];
  edges: Edge[];
  /** The overrides that `edges` does not list pair by pair. */
  overrideGroups?: OverrideGroup[];
  /** The files behind each imported package folder, in languages whose imports name folders. */
  packageFolders: { folder: string; files: string[] }[];
  links: { file: string; spans: SourceLink[] }[];
  idioms: { file: string; marks: IdiomMark[] }[];
  absentNames: AbsentName[];
  outsideNames?: OutsideName[];
  publicNames?: PublicNames[];
  declaredTypes?: DeclaredTypes[];
  projects: Project[];
  entrySignals: EntrySignal[];
  /** Imported packages. `standard` ones come with the language. `listedAs` are the names by which manifests know one. */
  packages: { name: string; family: string; standard: boolean; listedAs?: string[] }[];
  /** Each analysed language, with what its adapter says of it (see `LanguageFamily` and `Dialect`). */
  languages: {
    id: string;
    label: string;
    family: string;
    parser?: string;
    harmlessCycles: boolean;
    folderInitialiser?: string;
    testsShareFolder?: boolean;
    loadsByCalling?: boolean;
    isTemplate?: boolean;
    usage?: Usage;
  }[];
  /** Calls of the language's built-ins, which get no edge. */
  builtinCalls: number;
  /** Files that are not source code, counted by extension. */
  otherFiles: { extension: string; count: number }[];
  /** Manifests, documents and settings that could not be read, and limits that cut a result. */
  warnings: {
    file: string;
    line?: number;
    message: string;
    /** It is about the site alone, and costs the graph nothing. */
    siteOnly?: true;
  }[];
  /** The bounds on precision that the code passed, each at its first place. */
  approximations?: Graph["warnings"];
}
