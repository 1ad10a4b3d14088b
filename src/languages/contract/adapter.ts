import type { EntrySignal, Graph, Project, Usage } from "../../model/graph.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Setup } from "../../model/setup.ts";
import type { Sharing } from "../../model/sharing.ts";
import type { Tree } from "../../model/tree.ts";
import type { Binder } from "./binder.ts";
import type { Conventions } from "./conventions.ts";
import type { Facts, Import, Shape } from "./facts.ts";
import type { Outline } from "./outline.ts";
import type { Overloading } from "./overloading.ts";
import type { ReceiverRules } from "./receivers.ts";

export interface ModuleRef {
  /** Where an import edge ends: a file, an asset or a folder. */
  path: string;
  /** The files whose exports are the module's members. */
  files: string[];
  /** Where files bind their exports by full name: what may come before a member's. */
  prefixes?: string[];
  /** The full names that a member stands for, where a project's settings give it one of its own. */
  aliases?: [member: string, exported: string][];
  /** The module is this scope of its one file. */
  scope?: number;
  submodule?(name: string): ModuleRef | undefined;
}

export type Resolution =
  | {
      scope: "project";
      /** More than one when several fit. */
      modules: ModuleRef[];
      rule: EdgeRule;
      /** The rule of a tool's convention, such as `vite/alias@v1`, which the edge names in place of `rule`. */
      convention?: string;
      /** Every one of the modules is imported, as by a glob. */
      takesAll?: boolean;
      /** The import's `member` turned out to be the module itself. */
      tookMember?: boolean;
      /** The specifier names no module but a declaration, which the module exports as this. */
      exported?: string;
    }
  | {
      scope: "external";
      package: string;
      /** The module within the package, by which built-in types and frameworks are known. */
      path: string;
      standard: boolean;
      /** Nothing in the repository says that the package exists. */
      undeclared?: boolean;
    }
  | { scope: "unresolved" };

export const UNRESOLVED: Resolution = { scope: "unresolved" };

/** One character for each way that a project is built: `1` if that has the code, `0` if not, `?` if it is not known. */
export type BuildMask = string;

/** The files that one file includes, directly or not, by the weakest step on the best way to each. */
export interface Included<List = string[]> {
  sure: List;
  conditional: List;
  guessed: List;
}

/**
 * One language family's view of one repository. No answer may depend on which others were asked for before it, and
 * `submodule`, `declarersOf` and `autoloads` read no text of the tree.
 */
export interface Workspace {
  resolve(file: string, request: Import): Resolution;
  /** The import's `erasedUnless` under the project's compiler settings; nothing where it is always kept. */
  erasedUnless?(file: string, request: Import): string[] | undefined;
  /** Other files whose top-level names this one sees without importing them. */
  packageFiles?(file: string): string[] | undefined;
  /** The same, for a language where that depends on the name. */
  declarersOf?(file: string, name: string): string[];
  /** The other files whose top-level names this one sees, where an import pastes a file in. */
  includedBy?(file: string): Included;
  /** The key that a declaration merges by, where one file alone cannot tell. */
  mergeKey?(written: string, file: string): string;
  /** The builds that have the file, and the code under each of its `conditions`. Nothing if all have all of it. */
  buildsOf?(file: string): { file: BuildMask; conditions: BuildMask[] } | undefined;
  /** Whether naming this class or module is what loads the file. */
  autoloads?(file: string, name: string): boolean;
  /** Classes merge only within one of these, such as a project. */
  partitionOf?(file: string): string;
  /** The files, nearest first, whose `injectables` this one can ask for. */
  providers?(file: string): string[];
  /** Imports that bind the name which the imported package gives itself. */
  implicitName?(file: string, request: Import): string | undefined;
  /** The outside namespaces whose names the file sees without a prefix. */
  openedNamespaces?(file: string): string[];
  /** Only some builds have the file. */
  isConditional?(file: string): boolean;
  /** The file belongs to an outside package that is kept in the repository. */
  isInstalled?(file: string): boolean;
  /** The manifests' dependencies that provide an outside import's `path`, where they may have another name than its package. */
  dependenciesProviding?(path: string): string[];
  setupOf?(file: string, isTest: boolean): Setup | undefined;
  projects: Project[];
  /** `symbol` is a name that the file exports; the linker follows it. */
  entries: EntrySignal[];
  warnings: Graph["warnings"];
}

/** What a built-in type stands for: a container, its first argument, any of them, the class of the first, and so on. */
export type BuiltinType = Shape | "first" | "union" | "class" | "self" | "unknown" | "no-base";

/** What a built-in gives, in terms of the container that it is called on, or else of its first argument. */
export type BuiltinResult =
  | "same"
  /** It passes for the same, and may do otherwise. */
  | "proxy"
  | "element"
  | "elements"
  | "value"
  | "values"
  | "keys"
  | "entries"
  | "numbered"
  /** What points to one of its elements. */
  | "pointer"
  /** One place of a pair. */
  | "first"
  | "second"
  /** A list of what its callback gives, or of the elements of that. */
  | "mapped"
  | "flat-mapped"
  /** What its callback gives. */
  | "called"
  /** A list of the type that the call names. */
  | "of-type"
  | "class"
  | "list"
  | "map"
  | "promise"
  | "unknown";

/**
 * What an outside call has to do with a class of the project. It gives an `instance` of the class that it was reached
 * through, or a `pair` that starts with one; or it is a source of `instances`. The rest go by its first argument: they
 * give an instance of that class, something about that class, or what that function returns.
 */
export type OutsideResult =
  "instance" | "pair" | "instances" | "instance-of-argument" | "about-argument" | "result-of-argument";

/**
 * For languages in which files include each other, and a linker joins prototypes to definitions. Each file binds its
 * top-level names in full in its first scope, which no other scope has as a parent. See `linkage.ts` for the other keys.
 */
export interface LinkageRules {
  /** Functions of one name may differ, and are also looked for in the namespaces of their arguments. */
  overloads: boolean;
  /** The prefix of the standard library's names. */
  standardPrefix: string;
  /** Whether the paths of two files say that they are for different platforms. */
  areApart(path: string, other: string): boolean;
}

/** How a language looks names up. The linker knows languages only through this. */
export interface LookupRules {
  memberOrder: "c3" | "depth-first" | "breadth-first" | "mixins";
  instancesSeeStatics: boolean;
  constructorNames: string[];
  /** The static member that makes an instance, unless the class declares one of that name. */
  constructingMember?: string;
  /** Methods of one name, own and inherited, are told apart by their arguments. Constructors aren't inherited. */
  overloading?: Overloading;
  /** Needs `overloading`. */
  receivers?: ReceiverRules;
  /** Naming one of its files' top-level functions or properties imports that file, as naming a type does. */
  importedByTopLevel?: boolean;
  linkage?: LinkageRules;
  /** Naming another file's type is what imports it; an import statement only opens a name. */
  importsByNaming?: boolean;
  /** So does naming its functions, constants, or the file itself as a module. */
  importsItems?: boolean;
  /** An override may declare fewer parameters than it is given. */
  overridesMayDropParameters?: boolean;
  /** Any type may have members that no source shows, as by a derive or a blanket implementation. */
  openTypes?: boolean;
  /** No type tells what a built-in returns, so it may be an object of the project's. */
  untypedBuiltins?: boolean;
  /** What an object lacks is looked for in this member of it. */
  delegateMember?: string;
  /** Members that the smart pointers have themselves, which are otherwise read as what they hold. */
  wrapperMembers?: ReadonlySet<string>;
  /** A type fits any interface whose methods it has, without saying so. */
  structuralInterfaces?: boolean;
  /** A type has the methods of those that it embeds, unless a build gives it its own. They can be named on the type itself. */
  embedsTypes?: boolean;
  /** `isGlobal` knows every built-in type, and what a built-in gives may be of a type that the caller asks for. */
  listsBuiltins?: boolean;
  /** The member that runs when an object is called, and when it is indexed. */
  callMember: string;
  indexMember?: string;
  /** An object with this member, kept on a class, is read as what that member returns. */
  descriptorMember?: string;
  /** A class or module with this member can answer to any name. */
  catchAllMember?: string;
  /** What a loop over a map yields. */
  mapElement: "keys" | "values" | "entries";
  /** An import of this name gives the whole module when the module has no such export. */
  defaultExport?: string;
  /** Whether a wildcard brings the name in, where the module lists none. */
  wildcardTakes(name: string): boolean;
  isGlobal(name: string): boolean;
  /** Keyed by path: `Array`, `typing.Optional`. */
  builtinTypes: ReadonlyMap<string, BuiltinType>;
  builtinFunctions: ReadonlyMap<string, BuiltinResult>;
  /** By the first pattern that an outside path fits. */
  outsideResults?: readonly (readonly [RegExp, OutsideResult])[];
  containerMethods: Partial<Record<Shape, ReadonlyMap<string, BuiltinResult>>>;
  /** The same for what is read, and not called. */
  containerProperties?: LookupRules["containerMethods"];
  /** Whether a map's callback takes an entry, or its key and then its value. By default it takes the value. */
  mapCallbacks?: "entry" | "pair";
  /** Container methods whose callback takes an element first. */
  elementCallbacks: ReadonlySet<string>;
  /** Members of everyday built-in values. An unknown receiver's `push` is far likelier an array's than the project's. */
  commonMembers: ReadonlySet<string>;
  /** Paths of the calls that make a framework's application object. */
  applications: ReadonlySet<string>;
}

/** The rules that are asked of a module or a name, where no one file decides. All of a family's dialects share them. */
export type FamilyRules = Pick<
  LookupRules,
  "catchAllMember" | "commonMembers" | "defaultExport" | "importsByNaming" | "structuralInterfaces"
>;

/** One way of writing a family's code, with its own parser and lookup rules. */
export interface Dialect {
  id: string;
  label: string;
  /** One may have two parts, as `.blade.php` has, and then comes before its last part. */
  extensions: string[];
  /** Tells its files among those whose extension no dialect has. Only where an `.html` file lies says what it is. */
  claimsIn?(tree: Tree): (path: string) => boolean;
  /** Its files are markup with code in it, and run when they are rendered. */
  isTemplate?: boolean;
  /** What reads its files, for the run's record. */
  parser: string;
  /** Sees one file, and of its name only the extension. */
  extract(text: string, extension: string): Promise<Facts>;
  /** Completes the facts with what the file's name says, where that names what it declares. */
  named?(facts: Facts, path: string): Facts;
  rules: LookupRules;
}

/** Languages that share a namespace, so that their files can name each other. One entry of the registry. */
export interface LanguageFamily {
  id: string;
  dialects: Dialect[];
  /** Base names of the files that set up its projects: manifests, compiler settings and lockfiles. */
  manifests: RegExp;
  /** Other projects have files of those names too, so they count only where there is code of this family. */
  sharesManifests?: boolean;
  /** Files may import each other freely, so cycles are only told between packages. */
  harmlessCycles: boolean;
  /** A file that runs whenever a module beneath its folder is imported, though no import names it. */
  folderInitialiser?: string;
  /** The tests in a folder are compiled with all its other files, and import none of them. */
  testsShareFolder?: boolean;
  /** A program is loaded by being called, so such a call counts as a deferred import of its file. */
  loadsByCalling?: boolean;
  /** What keeps its code from being called unused. */
  usage?: Usage;
  /** How other repositories name its files. Without it, they reach only the modules that manifests make public. */
  sharing?: Sharing;
  conventions?: Conventions;
  /** Whether a tool wrote a file that may not say so in the usual words. `head` is the start of its text. */
  isGenerated?(path: string, head: string): boolean;
  /** A minified file is listed, and not read. */
  isMinified?(path: string, text: string): boolean;
  isTest(path: string): boolean;
  /** Whether a test file is one that a runner can be given. */
  isSuite(path: string, facts: Facts): boolean;
  outline(facts: Facts, path: string): Outline;
  /** `factsOf` is for a few files, such as configs: any edit of one that was read resolves every import again. */
  workspace(
    tree: Tree,
    outlines: ReadonlyMap<string, Outline>,
    factsOf: (path: string) => Facts | undefined,
  ): Workspace;
  /** Where names have meaning only once text is copied in, this binds them, and the facts have no uses. */
  loadBinder?(): Promise<Binder>;
  rules: FamilyRules;
}

/** What one file is written in. */
export interface Language {
  family: LanguageFamily;
  dialect: Dialect;
}
