import type { Base, Declaration, Facts, Parameter, Use } from "../../languages/contract/facts.ts";
import { unique } from "../../model/collections.ts";
import type { IndexEntry } from "../../model/questions.ts";
import { accepts } from "../evaluation/signatures.ts";
import type { FileLists } from "./file-lists.ts";
import type { ExtractedFile, Inputs } from "./inputs.ts";
import type { LedgerQuestions } from "./questions.ts";
import { symbolIdsOf } from "./symbols.ts";
import { type CompilationUnit, isFunction, isStored } from "./unit.ts";
import type { FileContext, Workspaces } from "./workspaces.ts";

const MOST_NAMESAKES = 3;

interface Method {
  id: string;
  test: boolean;
  signatures: Pick<Declaration, "parameters">[];
  /** The project adds it to a type from outside. */
  isAdded?: boolean;
}

/** How a file uses a name. It holds no line number, so most edits leave it unchanged. */
type NameRole = "symbol" | "field" | "callable" | "written" | "ambient" | "injectable" | Method;

const untyped = ({ name, optional, rest, keywordOnly }: Parameter): Parameter => ({
  name,
  optional,
  rest,
  keywordOnly,
});

const namesIn = ({ scopes }: Facts, scope = -1): string[] =>
  unique(scopes[scope]?.bindings.map(({ name }) => name) ?? []);

function rolesIn(file: ExtractedFile, { isInstalled, resolutions }: FileContext): [string, NameRole][] {
  const [facts, ids] = [file.facts(), symbolIdsOf(file)];
  const roles: [string, NameRole][] = [];
  const add = (role: NameRole, names: Iterable<string>): void => {
    for (const name of names) roles.push([name, role]);
  };
  const reopens = ({ type, reopened }: Base): boolean =>
    !!reopened &&
    type.is === "named" &&
    type.name.is === "import" &&
    resolutions[type.name.import]?.scope === "external";
  const [fields, others] = [new Set<string>(), new Set<string>()];
  for (const [index, declaration] of facts.declarations.entries()) {
    const [id, { name, kind, overloads = [index] }] = [ids[index], declaration];
    if (declaration.kind === "property" && declaration.standsFor !== undefined) others.add(name);
    // A member that is defined outside its class is known by its prototype.
    if (!id || (declaration.linkage && declaration.listing?.qualifier)) continue;
    if (isStored(declaration)) fields.add(declaration.boundAs ?? name);
    if (isStored(declaration) && kind !== "method") continue;
    if (isInstalled || !(isFunction({ declaration }) || kind === "class")) others.add(name);
    // A method that only forwards shares its name with the real one, which may be external, so the name proves nothing.
    else if (kind !== "method" || declaration.traits?.includes("forwarding")) roles.push([name, "callable"]);
    else {
      const signatures = overloads.map((each) => ({ parameters: facts.declarations[each]?.parameters?.map(untyped) }));
      const isAdded = facts.declarations[declaration.listing?.parent ?? -1]?.bases?.some(reopens) || undefined;
      roles.push([name, { id, test: file.test, signatures, isAdded }]);
    }
  }
  for (const { bindings } of facts.scopes) for (const { alias, name } of bindings) if (alias) others.add(name);
  add("symbol", others);
  add("field", fields);
  add("written", file.test ? [] : facts.writtenMembers);
  add("ambient", facts.ambient ? namesIn(facts, 0) : []);
  add("injectable", namesIn(facts, facts.injectables));
  return roles;
}

/** The key of the files that may export names which they don't bind, or that were read in part. */
const ANY_NAME = "\0";

function exportsOf(facts: Facts, { implicitNames }: FileContext): string[] {
  const isOpen = facts.problems.length > 0 || facts.scopes[facts.exports]?.wildcards;
  return unique([
    ...namesIn(facts, facts.exports),
    ...implicitNames.map(([, name]) => name),
    ...(isOpen ? [ANY_NAME] : []),
  ]);
}

const isMethod = (found: IndexEntry<NameRole>): found is IndexEntry<Method> => typeof found.item === "object";
const isCallable = (found: IndexEntry<NameRole>): boolean => found.item === "callable" || isMethod(found);
const pathsWith = (role: NameRole) => (found: IndexEntry<NameRole>[]) =>
  found.flatMap(({ path, item }) => (item === role ? path : []));

type ByName<T> = (family: string, name: string) => T;

/** An index of all the names in a program, which answers without loading the files that declare them. */
export class ProgramNames {
  /** False where no lookup could end at a symbol, which spares evaluating most member reads. */
  readonly mayNameSymbol: ByName<boolean>;
  readonly mayNameField: ByName<boolean>;
  /** How many functions, methods and classes have the name. */
  readonly count: ByName<number>;
  /** Whether the product assigns such a member from outside its class. */
  readonly isWritten: ByName<boolean>;
  /** The files that have it at their top level, for all others to see; and those that offer it to tests. */
  readonly ambientIn: ByName<string[]>;
  readonly injectableIn: ByName<string[]>;
  /** Whether a file has no top-level names but those that it binds. */
  readonly isAsBound: (path: string) => boolean;
  private readonly methods: ByName<IndexEntry<Method>[]>;
  private readonly exporters: (list: string, name: string) => string[];

  constructor(
    questions: LedgerQuestions,
    inputs: Inputs,
    workspaces: Workspaces,
    private readonly lists: FileLists,
  ) {
    const perFile = <T>(name: string, compute: (file: ExtractedFile, context: FileContext) => T[]) =>
      questions.saved(name, (path) => {
        const [file, context] = [inputs.file(path), workspaces.contextOf(path)];
        return file && context ? compute(file, context) : [];
      });
    const roles = questions.index("name", inputs.paths, perFile("names", rolesIn));
    this.mayNameSymbol = roles.lookUp("symbol", (found) =>
      found.some((each) => each.item === "symbol" || isCallable(each)),
    );
    this.mayNameField = roles.lookUp("field", (found) => found.some(({ item }) => item === "field"));
    this.count = roles.lookUp("count", (found) => found.filter(isCallable).length);
    this.isWritten = roles.lookUp("written", (found) => found.some(({ item }) => item === "written"));
    this.ambientIn = roles.lookUp("ambient", pathsWith("ambient"));
    this.injectableIn = roles.lookUp("injectable", pathsWith("injectable"));
    this.methods = roles.lookUp("methods", (found) => found.filter(isMethod));

    this.isAsBound = questions.saved("as bound", (path) => {
      const facts = inputs.file(path)?.facts();
      return !facts?.declaresMore && facts?.problems.length === 0;
    });

    const exported = perFile("exports", (file, context) => exportsOf(file.facts(), context));
    this.exporters = questions
      .index("export", lists.byHash, (path) => exported(path).map((name) => [name, 0] as const))
      .lookUp("files", (found) => found.map(({ path }) => path));
  }

  /** Of a module's files, those that may export one of some names. */
  filesFor(files: string[], names: string[]): string[] {
    const list = this.lists.hashOf(files);
    if (!list) return files;
    const found = [...names, ANY_NAME].flatMap((name) => this.exporters(list, name));
    return found.length < 2 ? found : files.filter((path) => found.includes(path));
  }

  /**
   * The last resort when a receiver's type is unknown: the few methods that a call may reach by name alone. Empty when
   * there are too many to be useful. With `onlyAdded`, only those that the project adds to external types count.
   */
  methodsFor({ family, rules, test }: CompilationUnit, use: Use, onlyAdded = false): { id: string; path: string }[] {
    if (rules.commonMembers.has(use.name)) return [];
    const fitting: { id: string; path: string }[] = [];
    const isSetter = use.target.is === "member" && use.target.name === `${use.name}=()`;
    for (const { path, item } of this.methods(family.id, isSetter ? `${use.name}=` : use.name)) {
      if (onlyAdded && !item.isAdded) continue;
      const fits = (test || !item.test) && item.signatures.some((signature) => accepts(signature, use.args));
      if (fits && fitting.push({ id: item.id, path }) > MOST_NAMESAKES) return [];
    }
    return fitting;
  }
}
