import type { Edge, Graph, Project, SymbolKind } from "./graph.ts";
import type { Fallback } from "./grounding.ts";
import type { Cut } from "./limits.ts";
import type { Inferred, Place } from "./services.ts";
import type { Setup } from "./setup.ts";
import type { Tree } from "./tree.ts";

// Linked facts, as framework rules see them: no syntax, and every name already followed to where it comes from.

/** All that an expression may stand for. Empty where there is no such expression. */
export type TracedValues = readonly Traced[];

/** One value, traced through names, imports, fields, results and arguments. What doesn't apply to it is absent. */
export interface Traced {
  readonly literal?: string | number | boolean;
  /** The pieces that a text is joined from. */
  readonly parts?: TracedValues[];
  readonly items?: TracedValues[];
  /** The same without a warning where a long list was cut, for a rule that learns the rest from elsewhere. */
  readonly keptItems?: TracedValues[];
  /** The same in one row, but a list that is spread in stands for itself, however long it is. */
  readonly spreadItems?: TracedValues;
  /** Of an object or map that is written out, those with plain keys, spread ones too. */
  readonly entries?: [key: string, value: TracedValues][];
  /** Of a map that is written out, all of them, whatever their keys are. */
  readonly pairs?: [key: TracedValues, value: TracedValues][];
  /**
   * How it is reached from outside the project: `express.Router()`, `os.environ`. A value of a declared type has that
   * type's path with `()`. A name that nothing declares has one path as written, and one in each opened namespace.
   */
  readonly paths: string[];
  /** How it is reached from a module that the repository lacks, as one that a build generates: `./gen/shop_pb.Orders`. */
  readonly missingName?: string;
  /** The function or class that it is. */
  readonly code?: Code;
  readonly instanceOf?: Code;
  /** The constant or variable that it was named by. */
  readonly constant?: Code;
  /** The file that it is, as a module. */
  readonly module?: string;
  /** The calls that it is the result of, outermost first. The last one made it. */
  readonly calls: Site[];
  /** The outside call that hands it to a callback. */
  readonly handedBy?: Site;
  /** The project's classes that it was reached through: `User` for `User.objects.all()`. */
  readonly holders: Code[];
  /** Instances of the types that its declared type, or one on the way to it, was given. */
  readonly typeArguments: TracedValues[];
  /** It is whatever this function is called with. */
  readonly parameterOf?: Code;
  /** Where its value is not written: the names and keys by which code read it, such as `cfg`, `kafka`, `topic`. */
  readonly spelling?: { file: SourceFile; names: string[] };
  /** The names that it is written with where a rule met it: `db`, `User`. Where nothing else is known, they may still tell. */
  readonly writtenAs: string[];
  /** A name on the way could only be guessed. */
  readonly guessed: boolean;
  /** A property, a field, a map's entry or an option of the call that built it. */
  member(name: string): TracedValues;
}

/** One object stands for one piece of source, by whichever way it was reached. */
export interface Key {
  /** The same in every run, and all that counts of a key in a detection. One without it means something within the rules' work on one file only. */
  readonly address?: string;
}

export interface Keyed {
  readonly key: Key;
}

/** A call, a construction, a decorator, or a look-up by key, whose key is then its argument. */
export interface Site extends Keyed {
  readonly file: SourceFile;
  readonly line: number;
  /** The callee's last name, whatever alias it goes by. */
  readonly name: string;
  /** The callee's paths. */
  readonly paths: string[];
  readonly callee: TracedValues;
  /** No other code may run in the callee's place, as an override may. */
  readonly isCertain: boolean;
  readonly receiver: TracedValues;
  /** The receiver's last name as written, for where nothing else is known of it. */
  readonly receiverName?: string;
  /** The positional ones. */
  readonly args: TracedValues[];
  /** A keyword argument, or a field that the construction sets. */
  option(name: string): TracedValues;
  readonly optionNames: string[];
  readonly typeArguments: TracedValues[];
  readonly result: TracedValues;
  /** A block of code that is given apart from the arguments. */
  readonly block?: Code;
  readonly decorates?: Code;
  /** What its result is called with at once, as when a decorator is applied by hand. */
  readonly appliedTo: TracedValues;
  /** The call whose inline function or block it stands in. */
  readonly within?: Site;
  /** The call that its result is an argument of, also inside a list or an object. */
  readonly argumentOf?: Site;
  /** Stands for what its callbacks are handed, as apart from its result. */
  readonly inside: Keyed;
  /** The symbol that it stands in. */
  readonly owner?: Code;
  /** The same, or the handler around it that was named. Not for rules: names are given once they have all run. */
  readonly namedOwner?: Code;
  /** The site that a detection is attributed to: this one, or the call that it is seen from. */
  readonly blame: Site;
  /** The same site once for each call of a function around it, with that call's arguments filled in. */
  fromCallersOf(code: Code): Site[];
  /**
   * The same site once for each turn of the loops around it that go over something written out; or else itself.
   * The loops that `outer` is already one turn of stay at that turn.
   */
  turns(outer?: Site): Site[];
  /** The same site, seen with nothing that callers or subclasses hand to the function that it stands in. */
  alone(): SiteInContext | undefined;
  /** Its receiver is reached through a member of the object whose method it stands in: `self.model.objects.all()`. */
  readonly isThroughSelf: boolean;
}

/** A site in shared code, as seen from one user of that code. Detections are attributed to that user. */
export interface SiteInContext {
  readonly site: Site;
  /** A call on the way may run other code. */
  readonly isPossible: boolean;
  /** Whether any value read from the site so far depends on the user's own callers or subclasses. */
  readonly isOpen: boolean;
  /** One step further out: once for each call of the user. */
  toCallers(): SiteInContext[];
  /** Once for each subclass of the user's class, and each construction of one. A `subclass` is then the user. */
  toInstances(): SiteInContext[];
  readonly subclass?: Code;
}

/** A parameter or a field. */
export interface Variable {
  readonly name: string;
  /** A field's symbol. */
  readonly code?: Code;
  /** Instances of its declared type. */
  readonly type: TracedValues;
  /** A field's first value, or a parameter's default. */
  readonly value: TracedValues;
  readonly decorators: Site[];
}

/** A declaration, or a function that is written in place. */
export interface Code extends Keyed {
  /** Absent for a function that is written in place. */
  readonly id?: string;
  /** The same, or the id that it was given as a handler. Not for rules. */
  readonly namedId?: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly file: SourceFile;
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly signature: string;
  readonly doc?: string;
  readonly exported: boolean;
  readonly test: boolean;
  /** What the adapter proved of it, such as `abstract` or `jsx`. */
  readonly traits: string[];
  /** The symbol that it is declared in. */
  readonly parent?: Code;
  readonly decorators: Site[];
  readonly parameters: Variable[];
  /** Instances of its declared result. */
  readonly type: TracedValues;
  readonly returned: TracedValues;
  /** The calls in it, less those in the symbols that it declares. */
  readonly sites: Site[];
  /** A class's own methods and nested classes. */
  readonly members: Code[];
  readonly fields: Variable[];
  /** A member, own or inherited, of the class or of its instances. */
  member(name: string): TracedValues;
  /** Its bases in the project, nearest first, interfaces included. */
  readonly ancestors: Code[];
  /** The paths of its bases outside the project or missing from it, however far up. */
  readonly outsideBases: string[];
  /** Instances of the types that it and its ancestors give their bases. */
  readonly baseTypeArguments: TracedValues[];
}

/** A name in markup or in a string. No scope binds it, so only a framework's rule can tell what it means. */
export interface WrittenName {
  /** The syntax that it stands in, in its dialect's words: `tag`, `filter`, `element`, `string`. */
  readonly kind: string;
  readonly name: string;
  readonly line: number;
  /** The texts that its first argument may be. NUL stands for a piece that is only known when the program runs. */
  readonly texts?: string[];
  /** The names of what it stands in or is read from, outermost first. */
  readonly within?: string[];
}

/** Something that a statement of the language itself does to the world, as its family's binder found. */
export interface Statement<Actor> {
  /** In the family's words: `file`, `sql`, `queue`. */
  kind: string;
  mode?: "reads" | "writes";
  /** A name, or a query. */
  text: string;
  /** Only the running program knows that, and `text` says where it is held. */
  isUnknown?: boolean;
  by: Actor;
  through?: Actor;
  at: Place;
  doubt?: Fallback;
}

export interface SourceFile {
  readonly program: LinkedProgram;
  readonly path: string;
  readonly family: string;
  readonly dialect: string;
  readonly test: boolean;
  /** A test file that a runner can be given. */
  readonly suite: boolean;
  /** The paths of what it imports from outside, and the namespaces that it opens. */
  readonly imports: string[];
  readonly setup: Setup;
  /** The package or namespace that it declares itself part of. */
  readonly packageName?: string;
  /** The line that makes it runnable. */
  readonly mainLine?: number;
  /** Where the parser could not read it. */
  readonly unreadLines: number[];
  readonly symbols: Code[];
  readonly writtenNames: WrittenName[];
  /** With those of the text that it copies in. */
  readonly statements: Statement<Code | SourceFile>[];
  /** The calls at its top level. */
  readonly sites: Site[];
  exported(name: string): TracedValues;
}

/** A set of names, or a test that stands for one. */
export type NameTest = Pick<ReadonlySet<string>, "has">;

/** All that is read through it is noted, so that a rule runs again on a file only when some of that has changed. */
export interface LinkedProgram {
  readonly tree: Tree;
  readonly projects: Project[];
  /** Sorted by path. */
  readonly files: SourceFile[];
  file(path: string): SourceFile | undefined;
  /** The code whose key has an address. */
  codeAt(address: string): Code | undefined;
  /** Of all a family's files together: their `imports`, and the paths of those that have a `mainLine`. */
  workspaceSummaryOf(family: string): { outsidePaths: string[]; runnable: string[] };
  /** A file's calls whose callee has one of these names, and with `[]` among them its look-ups by key. */
  sitesNamed(file: SourceFile, names: NameTest): Site[];
  /** Runs a function once for all files. What it gives must be complete: a memo in it would hide what it reads. */
  shared<T>(compute: (program: LinkedProgram) => T): T;
  /** Runs a function once in the work on each file. What it gives may keep memos. */
  local<T>(compute: (program: LinkedProgram) => T): T;
}

/** What the framework rules tell the linker. */
export interface Inference {
  /** The outside calls that hand a value to the functions that they are given. */
  callbacksOf(family: string): ReadonlySet<string>;
  /** Names for a file's handlers that are written in place, each by the address of its key. */
  handlerNamesIn(path: string): [address: string, name: string][];
  /** The edges that conventions add to a file. */
  edgesIn(path: string): Edge[];
  inferred(): Inferred & Pick<Graph, "warnings"> & { cuts: Cut[] };
}
