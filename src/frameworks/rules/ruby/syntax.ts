import type { Code, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { codeOf } from "../../picks.ts";
import { entryOf, nearest } from "../shared/conventions.ts";
import { productSymbols, symbolsByKey } from "../shared/searches.ts";

// How Ruby's arguments, classes and methods look to a rule.

export const RUBY_FILE = /\.(rb|rake|ru)$/;
export const RUBY_CODE = /\.(rb|rake|ru|erb)$/;

const isHash = (term: TracedValues): boolean => term.some((each) => each.entries);

export const keyword = (site: Site, name: string): TracedValues => entryOf(site.args.flat(), name);

/** The arguments that are no keywords. A pair such as `"/a" => "b#c"` is one with two items. */
export const positional = (site: Site): TracedValues[] => site.args.filter((each) => !isHash(each));

export const isSymbol = (term: TracedValues): boolean => term.some(({ parts }) => parts?.length === 1);

export const isBare = (site: Site): boolean => site.receiver.length === 0;

export { isOwnCall } from "../shared/conventions.ts";

export const methodOf = (code: Code, name: string): Code | undefined => codeOf(code.member(`${name}()`))[0];

/** The method that a class's instances have, or the class itself. A concern's class methods count. */
export function methodOn(code: Code, name: string, onClass = false): Code | undefined {
  const fits = ({ kind, traits }: Code): boolean => kind === "method" && traits.includes("static") === onClass;
  const nearest = methodOf(code, name);
  if (nearest && fits(nearest)) return nearest;
  // What `class_methods` declares is in a module without a name, whose instance methods become class methods.
  const givesClassMethods = (module: Code): boolean => module.name === "" || module.name === "ClassMethods";
  return [code, ...code.ancestors]
    .flatMap((each) =>
      each.members.filter((method) => method.name === name && (givesClassMethods(each) ? onClass : fits(method))),
    )
    .at(0);
}

/** The calls in a class's body. */
export const macrosOf = (code: Code, name: string): Site[] => code.sites.filter((site) => site.name === name);

/**
 * Whether a class descends from one of these outside ones, given as `A.B`. Applications reopen a framework's modules,
 * which hides the outside path, so the superclass as it is written counts too, unless that is a class of their own.
 */
export function inherits(code: Code, bases: RegExp): boolean {
  if (code.kind !== "class") return false;
  const lineage = [code, ...code.ancestors];
  const written = lineage.map(
    ({ signature }) => /<\s*(?:::)?([\w:]+)/.exec(signature)?.[1]?.replaceAll("::", ".") ?? "",
  );
  const own = lineage.map(fullName);
  return [...code.outsideBases, ...written].some(
    (path) => bases.test(path) && !own.some((name) => name.endsWith(`.${path}`)),
  );
}

/** With the modules around it: `Admin.UsersController`. */
export const fullName = ({ id = "", file }: Code): string => id.slice(file.path.length + 1).replace(/~.*/, "");

/** Autoloaders can be told how to spell acronyms, so neither case nor underscores count. */
const looseName = (name: string): string => name.toLowerCase().replace(/::|\//g, ".").replaceAll("_", "");

const isClassOrModule = ({ kind }: Code): boolean => kind === "class" || kind === "namespace";

/** Finds the product's classes and modules that pass a test. */
export const classesWhere = (label: string, isWanted: (code: Code) => boolean): ((program: LinkedProgram) => Code[]) =>
  productSymbols(label, "ruby", (code) => isClassOrModule(code) && isWanted(code));

const classesByName = symbolsByKey("Ruby classes", "ruby", ({ symbols }) =>
  symbols.filter(isClassOrModule).map((code) => [looseName(fullName(code)), code]),
);

/** The class or module that a name such as `admin/users_controller` or `Admin::User` means, as seen from a file. */
export const classNamed = (program: LinkedProgram, name: string, from: string): Code | undefined =>
  nearest(classesByName(program, looseName(name)), ({ file }) => file.path, from);

/** The modules and classes whose names come before a class's own, innermost first. */
export function namespacesOf(program: LinkedProgram, code: Code): Code[] {
  const names = fullName(code).split(".");
  return names
    .slice(1)
    .flatMap((_, at) => classNamed(program, names.slice(0, -1 - at).join("."), code.file.path) ?? []);
}

/** The class or module whose code a call is. */
export function classAround(program: LinkedProgram, site: Site): Code | undefined {
  const { owner } = site;
  if (owner?.kind !== "class" && owner?.kind !== "namespace") return owner?.parent;
  // A class that is reopened has several parts, of which one stands for all.
  return classNamed(program, fullName(owner), site.file.path) ?? owner;
}
