import { modelTable } from "../../emit/data.ts";
import type { Framework } from "../../rule.ts";

export const sqlalchemy: Framework = {
  id: "sqlalchemy",
  label: "SQLAlchemy",
  docs: "https://docs.sqlalchemy.org/en/20/orm/declarative_tables.html",
  uses: ["sqlalchemy"],
  rules: [{ id: "model", extends: "sqlalchemy", emit: (code) => modelTable(code, code.member("__tablename__")) }],
};
