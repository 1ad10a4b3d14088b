import type { Timing } from "../model/graph.ts";
import type { Fallback, Grounding } from "../model/grounding.ts";
import type { Code, Keyed, Site, SourceFile } from "../model/linked.ts";
import type { Place, RoleKind } from "../model/services.ts";
import type { ProtocolDetection } from "./protocols/detections.ts";
import type { ColumnShape, SchemaChange } from "./table-shapes.ts";
import type { Text } from "./text.ts";

// Rules only say what they saw, one place at a time. Putting it together waits until all have run.

/** A router, client or model: the call that made it, its class, or any name that two rules agree on. */
export type Node = Keyed | string;

/** The code that does something: a symbol, the one that a call stands in, or a file's top level. */
export type Actor = Code | Site | SourceFile;

export interface Handler {
  code: Code | SourceFile;
  fallbacks?: Fallback[];
}

export interface Route {
  is: "route";
  /** In capitals, or `ANY`. */
  methods: string[];
  path: Text;
  handlers: Handler[];
  /** The routers that it is added to. Without any it stands at the root. */
  on?: Node[];
  /** `/a/` is another path than `/a` here, and is shown as written. */
  keepsSlash?: boolean;
  /** Its prefixes and its path are joined with no slash between them. */
  adjoins?: boolean;
  /** A request for `/a` reaches `/A` too. */
  ignoresCase?: boolean;
  /** Classes that it takes or gives. Those that are schemas count. */
  schemas?: Code[];
}

export interface Router {
  is: "router";
  node: Node;
  /** An `app` serves by itself; a `router` only once it is mounted; a `group` is part of its `parents`. */
  kind: "app" | "router" | "group";
  prefix?: Text[];
  parents?: Node[];
}

export interface Mount {
  is: "mount";
  children: Node[];
  /** Without any, the root. */
  parents?: Node[];
  prefix?: Text[];
  /** The prefix takes the place of the child's own. */
  replaces?: boolean;
}

/** An application takes a prefix off the requests that have it, and so serves its paths with it and without. */
export interface PathBase {
  is: "path-base";
  prefix: Text;
}

export interface Client {
  is: "client";
  node: Node;
  base: Text[];
}

export interface Request {
  is: "request";
  method?: string;
  url: Text;
  /** Where a base address may come from. */
  on?: Node[];
  by: Actor;
  /** The shared code that sends it for `by`. */
  through?: Actor;
  /** It was known by the shape of its call: with a library's name, or `alone`, when an endpoint must bear it out. */
  byShape?: "library" | "alone";
}

/** A proxy sends the paths that start one way to a host, starting another way. */
export interface ProxyRoute {
  is: "proxy";
  prefix: string;
  replacement: string;
  host?: string;
  /** The setting that gives the host. */
  setting?: string;
  /** It is set up in the code of the app that it serves. */
  inCode?: boolean;
}

export interface Table {
  is: "table";
  name: Text;
  /** What accesses know it by, besides its name. */
  models?: Node[];
  /** The class or constant that stands for it. */
  code?: Code;
  columns?: ColumnShape<Node>[];
  /** For a name that is computed from the model's own: that name in each usual spelling, always in the same order. */
  spellings?: string[];
}

/** Columns that are declared apart from their table, as by an association on another model. */
export interface Columns {
  is: "columns";
  models: Node[];
  columns: ColumnShape<Node>[];
}

export interface Migration {
  is: "migration";
  /** A whole file is one `step`, or the whole `schema`. A `statement` is SQL that was met in any code. */
  form: "step" | "schema" | "statement";
  changes: SchemaChange[];
  /** Where the tool doesn't go by the names of files: what it knows this one by, and those that must run before it. */
  id?: string;
  after?: string[];
  /** Equal for the files that build one database. By default it follows from the path. */
  history?: string;
}

export interface TableAccess {
  is: "access";
  mode: "reads" | "writes";
  /** By a model, which counts only if it has a table; or by name. An `untold` one is an unmatched use, and gives the call's name. */
  table: { models: Node[] } | { name: Text } | { untold: string; mayWrite?: boolean };
  by: Actor;
  /** The shared code that runs the query for `by`. */
  through?: Actor;
}

export interface Schema {
  is: "schema";
  code: Code;
}

export interface ChannelUse {
  is: "message";
  direction: "publishes" | "listens";
  /** Namesakes on two brokers are two channels. */
  broker: string;
  name: Text;
  /** For a listener: the channels that the name stands for, where it is a pattern. */
  pattern?: RegExp;
  by: Actor;
  /** For a publisher that names a task by its code: the listener's channel is the one. */
  handledBy?: Code;
}

/** The broker passes on to one channel what is published to others. */
export interface Forward {
  is: "forward";
  broker: string;
  from: RegExp;
  to: string;
}

export interface Setting {
  is: "setting";
  name: string;
  /** The read fails where it is not set. */
  required?: boolean;
  by: Actor;
}

/** A read of the environment by a name that is not known. */
export interface ComputedSetting {
  is: "computed-setting";
}

/** A connection to a database, cache or broker. */
export interface Store {
  is: "store";
  product: string;
  by: Actor;
}

/** A container or a program that code declares, in place of a deployment file. */
export interface DeclaredResource {
  is: "resource";
  name: string;
  folder?: string;
  /** The project that it runs, by its file's name as an identifier. */
  project?: string;
  image?: string;
  product?: string;
}

/** One resource needs another. */
export interface Dependency {
  is: "dependency";
  name: string;
  needs: string;
}

export interface RoleDetection {
  is: "role";
  role: RoleKind;
  target: Actor;
  label?: string;
}

/** A convention joins two pieces of code. The edge is certain unless there are fallbacks, or several ends fit. */
export interface Link {
  is: "link";
  kind: "call" | "reference" | "import";
  by: Actor;
  /** Code or a file; a file that is not source code, for an import; or whatever is registered under a name. */
  to: { target: Code | SourceFile } | { asset: string } | { registry: string; name: string };
  /** As written. A call takes the place of the guess that the linker made at this name on its line. */
  name?: string;
  /** Of an import. By default `deferred`, since the framework loads the file, and not the one that names it. */
  timing?: Timing;
  /** A name that nothing here registers may well be the framework's own, and makes no unresolved edge. */
  optional?: boolean;
}

/** Code that a framework knows by a name: a named route, a template's filter, a command. */
export interface Registration {
  is: "registration";
  /** Keeps kinds of names apart, such as `django url`. */
  registry: string;
  name: string;
  target: Code | SourceFile;
}

export type Detection = (
  | Route
  | Router
  | Mount
  | PathBase
  | Client
  | Request
  | ProxyRoute
  | Table
  | Columns
  | Migration
  | TableAccess
  | Schema
  | ChannelUse
  | Forward
  | Setting
  | ComputedSetting
  | Store
  | DeclaredResource
  | Dependency
  | RoleDetection
  | Link
  | Registration
  | ProtocolDetection
) & {
  /** By default where the rule matched. */
  at?: Place;
  fallbacks?: Fallback[];
};

/** What the scan adds to a detection. */
export interface Stamp {
  at: Place;
  rule: string;
  technology: string;
  grounding: Grounding;
  test: boolean;
}

export type Stamped = Detection & Stamp;

export const keyOf = (node: Node): object | string => (typeof node === "string" ? node : node.key);

export const isSite = (thing: Node | Actor): thing is Site => typeof thing === "object" && "callee" in thing;

export const isCode = (node: Node): node is Code => typeof node === "object" && "ancestors" in node;

export const fileOf = (actor: Actor): SourceFile => ("file" in actor ? actor.file : actor);

export const placeOf = ({ file, line }: Pick<Site, "file" | "line">): Place => ({ file: file.path, line });
