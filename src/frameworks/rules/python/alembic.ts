import type { LinkedProgram, Site, Term } from "../../../model/linked.ts";
import { arg } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { CallMatch, Framework } from "../../rule.ts";
import { perProgram } from "../shared/memos.ts";
import { callsIn } from "./picks.ts";
import { inSchema } from "./sqlalchemy.ts";

const isUpgrade = ({ owner }: Site): boolean => !owner?.name.includes("downgrade");
const CHANGES: CallMatch = { call: "create_table drop_table rename_table", from: "alembic", where: isUpgrade };
const nameOf = (site: Site): Term =>
  (site.name === "rename_table" ? arg(1, "new_table_name") : arg(0, "table_name"))(site);

/** How many more times each table is created than dropped, which needs no order of revisions. */
const balances = perProgram((program: LinkedProgram) => {
  const counts = new Map<string | undefined, number>();
  const count = (name: Term, change: number): void =>
    void counts.set(stringOf(name), (counts.get(stringOf(name)) ?? 0) + change);
  for (const site of callsIn(program, CHANGES)) {
    count(nameOf(site), site.name === "drop_table" ? -1 : 1);
    if (site.name === "rename_table") count(arg(0, "old_table_name")(site), -1);
  }
  return counts;
});

export const alembic: Framework = {
  id: "alembic",
  label: "Alembic",
  docs: "https://alembic.sqlalchemy.org/en/latest/ops.html",
  uses: ["alembic"],
  rules: [
    {
      id: "table",
      ...CHANGES,
      call: "create_table rename_table",
      emit: (site, program) =>
        (balances(program).get(stringOf(nameOf(site))) ?? 0) > 0
          ? textsOf(inSchema(site.option("schema"), nameOf(site))).map((name) => ({ is: "table", name }))
          : [],
    },
  ],
};
