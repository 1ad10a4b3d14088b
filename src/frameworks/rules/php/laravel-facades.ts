import { append, unique } from "../../../model/collections.ts";
import type { Code, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { isOwnCall, passedOn } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { classesWhere, classNamed, methodNamesOf, methodOf, PHP_FILE } from "./syntax.ts";

/** The container knows a service by a class, an interface or a plain name. */
const keyOf = (term: TracedValues): Code | string | undefined => codeOf(term)[0] ?? stringOf(term);

/** A class, an object of it, or a function that makes one. */
const classesGivenBy = (term: TracedValues): Code[] =>
  codeOf(term).flatMap((code) =>
    code.kind === "function" ? codeOf(code.type.length > 0 ? code.type : code.returned) : code,
  );

const isInProvider = ({ owner }: Site): boolean =>
  owner?.parent?.outsideBases.some((base) => base.endsWith("ServiceProvider")) ?? false;

const providersOf = classesWhere("Laravel providers", ({ name }) => name.endsWith("Provider"));

/** What service providers bind each key to. */
const bindingsOf = perProgram((program) => {
  const bound = new Map<Code | string | undefined, Code[]>();
  const bind = (key: TracedValues, value: TracedValues): void => {
    for (const code of classesGivenBy(value)) append(bound, keyOf(key), code);
  };
  for (const site of productCalls(program, "php", "bind singleton scoped instance alias")) {
    const [first = [], second = []] = isInProvider(site) ? site.args : [];
    if (site.name === "alias") bind(second, first);
    else bind(first, second);
  }
  for (const provider of providersOf(program))
    for (const { pairs = [] } of [...provider.member("$bindings"), ...provider.member("$singletons")])
      for (const [key, value] of pairs) bind(key, value);
  bound.delete(undefined);
  return bound;
});

const facadeClasses = classesWhere("Laravel facades", ({ outsideBases }) =>
  isFrom(outsideBases, "Illuminate\\Support\\Facades\\Facade"),
);

/** The classes behind each of the project's facades. */
const facadesOf = perProgram((program) => {
  const facades = facadeClasses(program);
  const behind = new Map(
    facades.map((facade) => {
      const key = keyOf(methodOf(facade, "getFacadeAccessor")?.returned ?? []);
      const named = typeof key === "string" ? classNamed(program, key, facade.file.path) : key;
      return [facade, unique(bindingsOf(program).get(key) ?? (named ? [named] : []))];
    }),
  );
  return { behind, names: new Set(methodNamesOf([...behind.values()].flat())) };
});

/** The container may be given another class for the key, as tests do, so such a call is only ever possible. */
const facadeCalls: Emit<SourceFile> = (file, program) => {
  const { behind, names } = facadesOf(program);
  return (names.size > 0 ? program.sitesNamed(file, names) : []).flatMap((site) =>
    codeOf(site.receiver)
      .flatMap((facade) => behind.get(facade) ?? [])
      .flatMap((service) => (isOwnCall(site) ? [] : passedOn(site, methodOf(service, site.name), ["default-value"]))),
  );
};

export const facadeRule: Rule = { id: "facade", file: PHP_FILE, inTests: true, emit: facadeCalls };
