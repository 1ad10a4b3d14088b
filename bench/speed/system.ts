import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadSurface } from "archatlas";

// A made-up system, the same on every run: teams of ten services that mostly call each other, a few that all call, and
// libraries that all import.

const TEAM = 10;
const LIBRARIES = 5;
const RESOURCES = 10;
const NOUNS =
  "order invoice user cart price stock parcel review coupon search ledger tax refund video email route seat claim policy asset".split(
    " ",
  );
const ROLES = "api worker store sync admin report audit feed rules export".split(" ");

const nameOf = (at: number): string => `${NOUNS[Math.floor(at / TEAM) % NOUNS.length]}-${ROLES[at % TEAM]}`;
const times = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));

/** Two others of its team, and for some another team's first. The last of a team closes a cycle. */
function calledBy(at: number, services: number): number[] {
  const team = at - (at % TEAM);
  const across = at % TEAM < 2 ? [(team * 7 + TEAM * (1 + (at % TEAM))) % (services - (services % TEAM))] : [];
  return [at + 1, at + 3]
    .filter((other) => other < team + TEAM)
    .concat(across, at % 50 === 9 ? at - 1 : [])
    .filter((other) => other < services && other !== at);
}

function service(at: number, services: number): Record<string, string> {
  const [name, called] = [nameOf(at), calledBy(at, services)];
  const resource = (index: number): [string, string] => {
    const target = called[index % Math.max(called.length, 1)];
    const request =
      target === undefined ? "" : `await fetch(\`http://${nameOf(target)}/items${index}/\${req.params.id}\`);`;
    const imported = times(10, (each) => `helper${(index * 10 + each + at) % 200}`);
    return [
      `src/items${index}.ts`,
      `import { ${imported.join(", ")} } from "@acme/kit${index % LIBRARIES}";
import { app, db, producer } from "./app";
app.get("/items${index}/:id", async function show(req, res) { ${request} res.json([${imported.map((each) => `${each}(1)`).join(", ")}]); });
app.get("/items${index}", async function list(req, res) { res.json(await db.query("SELECT id, total FROM t${at}_${index}")); });
app.post("/items${index}", async function add(req, res) { await producer.send({ topic: "${name}.items${index}", messages: [] }); });
app.delete("/items${index}/:id", function remove(req, res) { res.end(); });
`,
    ];
  };
  return {
    "package.json": JSON.stringify({
      name,
      private: true,
      dependencies: Object.fromEntries(
        ["express", "kafkajs", "pg", ...times(LIBRARIES, (each) => `@acme/kit${each}`)].map((each) => [each, "1"]),
      ),
    }),
    "schema.sql": times(
      RESOURCES,
      (index) => `CREATE TABLE t${at}_${index} (id int PRIMARY KEY, total int, note text);\n`,
    ).join(""),
    "src/app.ts": `import express from "express";
import { Kafka } from "kafkajs";
import { Pool } from "pg";
export const app = express();
export const db = new Pool();
const kafka = new Kafka({ brokers: [] });
export const producer = kafka.producer();
export async function listen() { await kafka.consumer({ groupId: "${name}" }).subscribe({ topic: "${nameOf(Math.min(at + 2, at - (at % TEAM) + TEAM - 1, services - 1))}.items0" }); }
app.listen(80);
`,
    ...Object.fromEntries(times(RESOURCES, resource)),
  };
}

const library = (at: number): Record<string, string> => ({
  "package.json": JSON.stringify({ name: `@acme/kit${at}`, exports: "./index.ts" }),
  "index.ts": times(300, (each) => `export const helper${each} = (n: number) => n + ${each};\n`).join(""),
});

/** Each of these uses the analysed project too, so that its exports must be listed and matched. */
const USES_DJANGO = {
  "tools/pyproject.toml": '[project]\nname = "tools"\ndependencies = ["django"]\n',
  "tools/report.py": `from django.db import models, transaction
from django.http import JsonResponse
from django.utils.text import capfirst, slugify
def title(text): return JsonResponse(capfirst(slugify(text)))
`,
};

/** Writes the repositories under `folder`, analyses each, and gives the files of their surfaces. */
export async function makeSystem(folder: string, size: number): Promise<string[]> {
  const services = size - LIBRARIES;
  const files: string[] = [];
  mkdirSync(join(folder, "surfaces"), { recursive: true });
  for (let at = 0; at < size; at++) {
    const dir = join(folder, "sources", String(at));
    const texts = at < LIBRARIES ? library(at) : { ...service(at - LIBRARIES, services), ...USES_DJANGO };
    for (const [path, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    }
    files.push(join(folder, "surfaces", `${at}.json`));
    writeFileSync(files[at] as string, JSON.stringify(await loadSurface({ dir, cache: false, jobs: 1 })));
  }
  return files;
}
