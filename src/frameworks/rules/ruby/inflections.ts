import { pluralize, snakeCase } from "../../names.ts";
import { wordsOf } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";

/** Spells a class's name as its table's, with the words that an application has taught its inflector. */
export const tableSpelling = perProgram((program) => {
  const lessons = productCalls(program, "ruby", "acronym irregular uncountable").filter(
    ({ file, within }) => /(^|\/)config\//.test(file.path) && within?.name === "inflections",
  );
  const taught = (name: string): string[][] =>
    lessons.filter((site) => site.name === name).map(({ args }) => wordsOf(args.flat()));
  const acronyms = taught("acronym").flat();
  const plurals = new Map([
    ...taught("uncountable").flatMap((words) => words.map((word) => [word, word] as const)),
    ...taught("irregular").map(([one = "", many = ""]) => [one, many] as const),
  ]);
  const asOneWord = (name: string, acronym: string): string =>
    name.replaceAll(acronym, () => acronym.slice(0, 1) + acronym.slice(1).toLowerCase());
  return (className: string): string => {
    const name = snakeCase(acronyms.reduce(asOneWord, className));
    const last = name.slice(name.lastIndexOf("_") + 1);
    const plural = plurals.get(last);
    return plurals.get(name) ?? (plural ? name.slice(0, -last.length) + plural : pluralize(name));
  };
});
