import { Limit } from "../../model/limits.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import type { Place } from "../../model/services.ts";
import { perProgram, savedPaths } from "../rules/shared/memos.ts";
import { HOLE } from "../text.ts";
import { documentsOf, locatorOf } from "./document.ts";

export const MAPPER_FILE =
  /(^|\/)(mappers?|mybatis|dao|mapping|sqlmap|persistence)\/.*\.xml$|(Mapper|Dao|Repository)\.xml$/i;

const INCLUDES = new Limit(4, "nested includes in a MyBatis statement");

const ELEMENT = /<(select|insert|update|delete|sql)\s[^>]*?\bid\s*=\s*["']([^"']+)["'][^>]*>([\s\S]*?)<\/\1\s*>/g;
/** A test may hold a `>` in its quotes. */
const TAG = /<!\[CDATA\[([\s\S]*?)\]\]>|<\/?(\w+)(?:"[^"]*"|'[^']*'|[^<>"'])*>/g;

export interface MapperStatement {
  sql: string;
  at: Place;
}

/** The SQL with every branch taken. `#{…}` is a value, and `${…}` is text that is put in as it is. */
export const plainSql = (dynamic: string): string =>
  dynamic
    .replace(/<selectKey\b[\s\S]*?<\/selectKey>/g, " ")
    .replace(TAG, (tag, data, name) => data ?? (/^(where|set)$/.test(name) && tag[1] !== "/" ? ` ${name} ` : " "))
    .replace(/#\{[^}]*\}|&\w+;/g, "?")
    .replace(/\$\{[^}]*\}/g, HOLE);

const mapperFiles = savedPaths("mapper files", (path) => MAPPER_FILE.test(path) && !/(^|\/)src\/test\//.test(path));

/** The statements of all mappers, each by its namespace and id. */
export const statementsOf = perProgram((program: LinkedProgram) => {
  const elements = mapperFiles(program).flatMap((path) => {
    const text = documentsOf(program)
      .text(path)
      .replace(/<!--[\s\S]*?-->/g, (comment) => comment.replace(/[^\n]/g, " "));
    const namespace = /<mapper\s[^>]*?\bnamespace\s*=\s*["']([^"']+)/.exec(text)?.[1];
    const locate = locatorOf(path, text);
    if (namespace && !/<\/mapper\s*>|<mapper[^>]*\/>/.test(text))
      documentsOf(program).warn(path, "Its mapper is never closed");
    return (namespace ? [...text.matchAll(ELEMENT)] : []).map(({ 1: tag, 2: id, 3: body = "", index }) => ({
      tag,
      namespace,
      name: `${namespace}.${id}`,
      body,
      at: locate(index),
    }));
  });
  const fragments = new Map(elements.filter(({ tag }) => tag === "sql").map((each) => [each.name, each]));
  const expanded = ({ body, namespace }: (typeof elements)[number], depth: number): string =>
    body.replace(/<include\s[^>]*?\brefid\s*=\s*["']([^"']+)["'][^>]*>/g, (_, id) => {
      const fragment = fragments.get(`${namespace}.${id}`) ?? fragments.get(id);
      return ` ${fragment && !INCLUDES.isPassedBy(depth + 1) ? expanded(fragment, depth + 1) : HOLE} `;
    });
  const statements = elements.filter(({ tag }) => tag !== "sql");
  return new Map(
    statements.map((each): [string, MapperStatement] => [each.name, { sql: plainSql(expanded(each, 0)), at: each.at }]),
  );
});
