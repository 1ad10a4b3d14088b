import { unique } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { codeOf } from "../../picks.ts";
import { nearest } from "../shared/conventions.ts";
import { productSymbols, symbolsByKey } from "../shared/searches.ts";

// How PHP's names, classes and attributes look to a rule. In a path, a method's name is in lower case.

export const PHP_FILE = /\.php$/;

/** A Laravel facade, by its full name and by the alias that applications have for it. */
export const facade = (name: string): string[] => [`Illuminate\\Support\\Facades\\${name}`, name];

const isClass = ({ kind }: Code): boolean => kind === "class";

/** Finds the product's classes that pass a test. */
export const classesWhere = (label: string, isWanted: (code: Code) => boolean): ((program: LinkedProgram) => Code[]) =>
  productSymbols(label, "php", (code) => isClass(code) && isWanted(code));

const keyOf = (name: string): string => name.replace(/^\\+/, "").toLowerCase();

const classesByName = symbolsByKey("PHP classes", "php", ({ symbols, packageName = "" }) =>
  symbols.filter(isClass).map((code) => [keyOf(`${packageName}\\${code.name}`), code]),
);

/** The class with a full name, as seen from a file. */
export const classNamed = (program: LinkedProgram, name: string, from: string): Code | undefined =>
  nearest(classesByName(program, keyOf(name)), ({ file }) => file.path, from);

export const methodOf = (code: Code | undefined, name: string | undefined): Code | undefined =>
  code && name ? codeOf(code.member(name.toLowerCase()))[0] : undefined;

export const methodNamesOf = (classes: Code[]): string[] =>
  unique(classes.flatMap((code) => [code, ...code.ancestors])).flatMap(({ members }) =>
    members.map(({ name }) => name),
  );

/** No abstract class and no trait. */
export const isConcrete = ({ kind, traits }: Code): boolean => kind === "class" && traits.length === 0;

/** Attributes and doc-block annotations of these classes. */
export const attributesOf = ({ decorators }: Pick<Code, "decorators">, ...classes: string[]): Site[] =>
  decorators.filter(({ paths }) => paths.some((path) => classes.includes(path)));

export const allCallsIn = (file: SourceFile): Site[] => [...file.sites, ...file.symbols.flatMap(({ sites }) => sites)];
