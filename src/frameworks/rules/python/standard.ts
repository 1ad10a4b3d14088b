import { sql, store } from "../../emit/data.ts";
import { setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

export const sqlite3: Framework = {
  id: "sqlite3",
  label: "SQL",
  docs: "https://docs.python.org/3/library/sqlite3.html",
  uses: ["sqlite3"],
  rules: [
    { id: "connection", call: "connect", from: "sqlite3", emit: store("SQLite") },
    { id: "sql", call: "execute executemany executescript", from: "sqlite3", emit: sql(arg(0)) },
  ],
};

export const environment: Framework = {
  id: "python",
  label: "Python",
  docs: "https://docs.python.org/3/library/os.html#os.environ",
  uses: ["os"],
  rules: [{ id: "env", call: "[] get getenv", from: ["os.environ", "os.getenv"], emit: setting(arg(0, "key")) }],
};
