import { groupBy } from "../../../model/collections.ts";
import type { SourceFile } from "../../../model/linked.ts";
import { placeOf } from "../../detections.ts";
import { sqlDetections } from "../../emit/data.ts";
import { documentsOf } from "../../readers/document.ts";
import { type Emit, type Framework, isUntraced } from "../../rule.ts";
import { plain } from "../../text.ts";
import { nearest } from "../shared/conventions.ts";
import { perProgram, saved } from "../shared/memos.ts";

// The code that sqlc generates holds its SQL, and is read as any other. These rules are for the calls that cannot be
// followed there: where that code is not committed, or is reached through the interface that sqlc writes for it.

const CONFIG = /(^|\/)sqlc\.(ya?ml|json)$/;
const HEADER = /^(?:--|#|\/\*)\s*name:\s*(\w+)\s+:\w+.*$/m;

const queryFiles = saved("sqlc files", ({ tree: { paths } }) =>
  paths.some((path) => CONFIG.test(path)) ? paths.filter((path) => path.endsWith(".sql")) : [],
);

const queriesOf = perProgram((program) => {
  const queries = queryFiles(program).flatMap((path) => {
    const [, ...parts] = documentsOf(program).text(path).split(HEADER);
    return parts.flatMap((name, at) => (at % 2 === 0 ? { name, path, sql: parts[at + 1] ?? "" } : []));
  });
  return groupBy(queries, ({ name }) => name);
});

const calls: Emit<SourceFile> = (file, program) => {
  const queries = queriesOf(program);
  return (queries.size > 0 ? program.sitesNamed(file, queries) : []).flatMap((site) => {
    const isOnQuerier = site.callee.some(({ code, guessed }) => !guessed && code?.parent?.name === "Querier");
    const isLost = site.receiver.length > 0 && [...site.callee, ...site.receiver].every(isUntraced);
    const query =
      isOnQuerier || isLost ? nearest(queries.get(site.name) ?? [], ({ path }) => path, file.path) : undefined;
    return query
      ? sqlDetections(plain(query.sql, "possible-link"), site).map((each) => ({ ...each, at: placeOf(site) }))
      : [];
  });
};

export const sqlc: Framework = {
  id: "sqlc",
  label: "SQL",
  docs: "https://docs.sqlc.dev/en/latest/reference/query-annotations.html",
  rules: [{ id: "query", file: /\.go$/, emit: calls }],
};
