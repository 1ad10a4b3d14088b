import { accessByName, sql } from "../../emit/data.ts";
import { arg } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

const CONNECTION = /^Doctrine\\(DBAL\\Connection\(\)|.*\.getconnection\(\))/;
const onConnection = (rest: string): RegExp => new RegExp(`${CONNECTION.source}${rest}\\.\\w+$`);

export const dbal: Framework = {
  id: "dbal",
  label: "SQL",
  docs: "https://www.doctrine-project.org/projects/doctrine-dbal/en/stable/reference/data-retrieval-and-manipulation.html",
  uses: ["Doctrine", "doctrine"],
  rules: [
    {
      id: "sql",
      call: `prepare query exec executeQuery executeStatement executeUpdate fetchOne fetchAll fetchAssoc fetchColumn
        fetchAssociative fetchNumeric fetchFirstColumn fetchAllAssociative fetchAllNumeric fetchAllKeyValue
        fetchAllAssociativeIndexed iterateAssociative iterateNumeric iterateKeyValue iterateColumn`,
      from: "Doctrine",
      on: onConnection(""),
      emit: sql(arg(0, "sql", "query")),
    },
    {
      id: "write",
      call: "insert update delete",
      from: "Doctrine",
      on: onConnection("(\\.createquerybuilder\\(\\))?"),
      emit: accessByName("writes", arg(0, "table")),
    },
    {
      id: "read",
      call: "from",
      from: "Doctrine",
      on: onConnection("\\.createquerybuilder\\(\\).*"),
      emit: accessByName("reads", arg(0, "table")),
    },
  ],
};
