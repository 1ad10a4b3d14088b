import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { analyze, init } from "../../src/index.ts";
import { SHOP } from "../peers/shop.ts";
import { ASKS_ORDER, client, express, SHOW_ORDER, serve, surfaceOf } from "../peers/support.ts";
import { commitAll, scratch, write } from "../support/repository.ts";
import { hostProject, prepareAction } from "./project.ts";

const run = prepareAction();
const WEB = client(ASKS_ORDER);

test("a pull request is checked against a checkout, an artifact and a host with a token, but not an address that it adds", async () => {
  const text = JSON.stringify(await surfaceOf(WEB));
  const [trusted, added] = [
    await serve((response) => response.end(text)),
    await serve((response) => response.end(text)),
  ];
  const { pullRequest } = await hostProject(express("orders", SHOW_ORDER));
  const job = pullRequest({ ...express("orders"), "archatlas.yml": `peers: ["${added.url}"]` });
  const commit = commitAll(write(WEB, join(job.workspace, "peers/checkout")));
  const { contentDir } = await analyze({ dir: write(WEB), out: scratch(), cache: false, jobs: 1 });
  cpSync(contentDir, join(job.workspace, "peers/artifact"), {
    recursive: true,
    filter: (file) => !/[\\/]\.arch[^\\/]*$/.test(file),
  });

  const peers = `checkout=peers/checkout\r\n\r\nartifact=peers/artifact\r\nhosted=${trusted.url}`;
  const tokens = `${trusted.host}=hush\n${added.host}=hush`;
  const { status, summary, log, outputs } = await run(job, { with: { peers, "peer-tokens": tokens, site: "always" } });
  expect([status, outputs.errors]).toEqual([1, "3"]);
  expect(summary).toContain(`\`checkout\` still requests it (\`api.js:1\` in ${commit.slice(0, 7)})`);
  expect(summary).toContain("This change adds it to the config");
  expect([trusted.requests[0].authorization, added.requests]).toEqual(["Bearer hush", []]);
  expect(summary + log).not.toContain("hush");
});

test("the system's workflow makes a surface in each job, and a site that names the job that failed", async () => {
  const { files } = init({
    dir: scratch(),
    action: "acme/archatlas@v0",
    system: ["acme/web", "acme/orders", "acme/stock"],
  });
  const { surface, system } = parse(readFileSync(files[0].path, "utf8")).jobs;
  const { first, job } = await hostProject();
  const artifacts = scratch();
  for (const { name } of surface.strategy.matrix.include.slice(0, 2)) {
    const [checkout, action, upload] = JSON.parse(
      JSON.stringify(surface.steps).replace(/\$\{\{ matrix\.name \}\}/g, name),
    );
    const leg = job("schedule", first, {});
    commitAll(write(SHOP[name], join(leg.workspace, checkout.with.path)));
    expect((await run(leg, { with: action.with })).status).toBe(0);
    cpSync(join(leg.workspace, upload.with.path), join(artifacts, `${name}.json`));
  }
  const [download, action] = system.steps;
  const last = job("schedule", first, {});
  cpSync(artifacts, join(last.workspace, download.with.path), { recursive: true });
  const { status, outputs, summary } = await run(last, { with: action.with });
  expect([status, outputs["base-path"]]).toEqual([0, "/shop/"]);
  expect(summary).toContain("stock: There is no such file or folder.");
  const { links } = JSON.parse(readFileSync(join(outputs.site, "system.json"), "utf8"));
  expect(links).toEqual([{ from: "web", to: "orders", kind: "endpoint", name: "POST /orders", sure: true }]);
});
