import type { Code, SourceFile, Statement } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { changesAt } from "../../emit/data.ts";
import { tablesInSql } from "../../readers/sql.ts";
import type { Framework, Rule } from "../../rule.ts";
import { HOLE, plain, type Text } from "../../text.ts";

type BinderStatement = Statement<Code | SourceFile>;

const textOf = ({ text, doubt }: BinderStatement, value = text): Text => (doubt ? plain(value, doubt) : plain(value));

/** A rule for the binder's statements of one kind. */
const on = (id: string, kind: string, emit: (statement: BinderStatement) => Detection[]): Rule => ({
  id,
  file: /./,
  emit: ({ statements }: SourceFile) =>
    statements
      .filter((each) => each.kind === kind)
      .flatMap((each) => emit(each).map((detection) => ({ ...detection, at: each.at }))),
});

function fileAccess(statement: BinderStatement): Detection[] {
  const { mode = "reads", text, by, through, isUnknown } = statement;
  if (isUnknown) return [{ is: "access", mode, table: { untold: text }, by }];
  const name = textOf(statement);
  return [
    { is: "table", name },
    { is: "access", mode, table: { name }, by, through },
  ];
}

/** Db2's catalogue, and the table that stands in where a query needs none. */
const CATALOGUE = /^SYS(IBM|CAT)\./i;

function sql(statement: BinderStatement): Detection[] {
  const { text, by, at, isUnknown } = statement;
  if (isUnknown) return [{ is: "access", mode: "reads", table: { untold: text, mayWrite: true }, by }];
  // What a job drops, it is about to make again.
  const changes = changesAt(plain(text), at).filter(({ does }) => does !== "drop");
  return [
    ...(changes.length > 0 ? [{ is: "migration", form: "statement", changes } as const] : []),
    ...tablesInSql(text)
      .filter(({ name }) => !CATALOGUE.test(name))
      .map(
        ({ action, name }): Detection => ({ is: "access", mode: action, table: { name: textOf(statement, name) }, by }),
      ),
  ];
}

const queue = (statement: BinderStatement): Detection[] => [
  {
    is: "message",
    direction: statement.mode === "writes" ? "publishes" : "listens",
    broker: "CICS",
    name: statement.isUnknown ? plain(HOLE) : textOf(statement),
    by: statement.by,
  },
];

const wayIn =
  (word: string) =>
  ({ text, by }: BinderStatement): Detection[] => [{ is: "role", role: "entry", target: by, label: `${word} ${text}` }];

export const cobolFrameworks: Framework[] = [
  {
    id: "cobol",
    label: "COBOL file",
    docs: "https://www.ibm.com/docs/en/cobol-zos",
    rules: [on("file", "file", fileAccess)],
  },
  {
    id: "embedded-sql",
    label: "SQL",
    docs: "https://www.ibm.com/docs/en/db2-for-zos",
    rules: [on("statement", "sql", sql), on("script", "step sql", sql)],
  },
  {
    id: "cics",
    label: "CICS file",
    docs: "https://www.ibm.com/docs/en/cics-ts",
    rules: [
      on("file", "cics file", fileAccess),
      on("queue", "queue", queue),
      on("transaction", "transaction", wayIn("transaction")),
    ],
  },
  {
    id: "jcl",
    label: "Data set",
    docs: "https://www.ibm.com/docs/en/zos",
    rules: [
      on("job", "job", ({ by }) => [{ is: "role", role: "entry", target: by }]),
      on("step", "step", wayIn("job")),
      on("data-set", "data set", fileAccess),
      on("cics-data-set", "cics data set", fileAccess),
    ],
  },
];
