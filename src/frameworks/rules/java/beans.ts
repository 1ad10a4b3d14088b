import type { Code, SourceFile, TracedValues } from "../../../model/linked.ts";
import { originsOf } from "../../picks.ts";
import { buildOf, sitesIn } from "../shared/annotations.ts";
import { perProgram } from "../shared/memos.ts";

const beanMethods = perProgram((program) =>
  sitesIn(program, "java", "Bean", "org.springframework.context").flatMap(({ decorates }) => decorates ?? []),
);

const beansFor = (file: SourceFile): Code[] =>
  beanMethods(file.program).filter((bean) => buildOf(bean.file) === buildOf(file));

/** An object that nothing is seen to make is injected: the module's bean of its type, where there is just one. */
export function orOnlyBean(term: TracedValues, file: SourceFile): TracedValues {
  const [type] = term.flatMap(({ paths }) => paths);
  if (type === undefined || originsOf(term).length > 0) return term;
  const [only, ...others] = beansFor(file).filter((bean) =>
    bean.type.some(({ paths }) => paths.some((path) => path.endsWith(`.${type.split(".").at(-1)}`))),
  );
  return only && others.length === 0 ? only.returned : term;
}

/** What the module's one bean method of some name gives. */
export function beanNamed(name: string, file: SourceFile): TracedValues {
  const [only, ...others] = beansFor(file).filter((bean) => bean.name === name);
  return only && others.length === 0 ? only.returned : [];
}
