import type { Code, TracedValues } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { databaseIn } from "./drivers.ts";

const NAMES_A_URL = /(^|_)(db|database|sqlalchemy)_(ur[li]|dsn)$/i;

function heldBy(code: Code): TracedValues {
  if (code.returned.length > 0) return code.returned;
  return code.parent ? code.parent.member(code.name) : code.file.exported(code.name);
}

/** An engine's URL mostly comes through a settings object that cannot be followed, so its default is taken where it is written. */
export const databaseUrls: Framework = {
  id: "database-url",
  label: "SQL",
  docs: "https://docs.sqlalchemy.org/en/20/core/engines.html#database-urls",
  uses: ["sqlalchemy", "sqlmodel", "flask_sqlalchemy", "databases"],
  rules: [
    {
      id: "connection",
      symbol: ({ name }) => NAMES_A_URL.test(name),
      emit: (code) =>
        textsOf(heldBy(code)).flatMap(({ value }): Detection[] => {
          const product = /^[\w+]+:\/\//.test(value) ? databaseIn(value) : undefined;
          return product ? [{ is: "store", product, by: code, fallbacks: ["default-value"] }] : [];
        }),
    },
  ],
};
