import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, closeSync, cpSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { type Cost, costOf } from "./measure.ts";
import { RUNS } from "./runs.ts";
import { row } from "./table.ts";

// Runs the Action as the runner would, on a pull request that edits one file of Flask. Each run starts with an empty
// temporary folder, an empty npm cache and a checkout one commit deep. The cache and the remote are on this machine,
// so GitHub's network adds to every figure. There is no token, and so no comment.

const WARM_START_SECONDS = 3;

interface CacheEntry {
  key: string;
  version: string;
  archive: Buffer;
}

/** The Actions cache, in the protocol of Enterprise Server. */
function cacheServer(entries: CacheEntry[]): Server {
  return createServer(async (request, response) => {
    const { pathname, searchParams, origin } = new URL(request.url ?? "", `http://${request.headers.host}`);
    const [body, entry] = [await buffer(request), entries[Number(/\d+$/.exec(pathname)) - 1]];
    if (pathname.endsWith("/cache")) {
      const fits = ({ key, version }: CacheEntry): boolean =>
        version === searchParams.get("version") &&
        (searchParams.get("keys") ?? "").split(",").some((prefix) => key.startsWith(prefix));
      const at = entries.findLastIndex(fits);
      const found = { cacheKey: entries[at]?.key, archiveLocation: `${origin}/archives/${at + 1}` };
      return at < 0 ? response.writeHead(204).end() : response.end(JSON.stringify(found));
    }
    if (pathname.endsWith("/caches")) {
      const { key, version, cacheSize } = JSON.parse(body.toString());
      return response.end(
        JSON.stringify({ cacheId: entries.push({ key, version, archive: Buffer.alloc(cacheSize) }) }),
      );
    }
    if (entry && request.method === "PATCH")
      body.copy(entry.archive, Number(/\d+/.exec(request.headers["content-range"] ?? "")));
    return response.end(request.method === "GET" ? entry?.archive : undefined);
  });
}

function git(folder: string, ...args: string[]): string {
  const settings = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  return execFileSync("git", ["-C", folder, ...settings, ...args], { encoding: "utf8" }).trim();
}

/** Makes a repository of two commits, and gives their ids. */
function makeOrigin(project: string, origin: string): [base: string, head: string] {
  cpSync(project, origin, { recursive: true, filter: (path) => !path.endsWith("/.git") });
  git(origin, "init", "-q");
  git(origin, "add", "-A");
  git(origin, "commit", "-qm", "base");
  const edited = git(origin, "ls-files", "*helpers.py").split("\n")[0] as string;
  appendFileSync(join(origin, edited), "\n\ndef added():\n    return 1\n");
  git(origin, "commit", "-qam", "edit");
  return [git(origin, "rev-parse", "HEAD~"), git(origin, "rev-parse", "HEAD")];
}

/** `start` is the seconds before it analyses. */
type StepCost = Cost & { start: number };

async function runStep(root: string, home: string, event: object, env: Record<string, string>): Promise<StepCost> {
  const [workspace, temporary] = [join(home, "workspace"), join(home, "temp")];
  for (const folder of [workspace, temporary]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  git(workspace, "init", "-q");
  git(workspace, "remote", "add", "origin", pathToFileURL(join(home, "origin")).href);
  git(workspace, "fetch", "-q", "--depth=1", "origin", env.GITHUB_SHA as string);
  git(workspace, "checkout", "-q", "FETCH_HEAD");
  const file = (name: string, text = ""): string => {
    writeFileSync(join(temporary, name), text);
    return join(temporary, name);
  };
  const output = openSync(file("log"), "w");
  const cost = await costOf({
    args: [join(root, "action/bootstrap.ts")],
    cwd: workspace,
    output,
    env: {
      GITHUB_EVENT_PATH: file("event", JSON.stringify({ repository: { default_branch: "main" }, ...event })),
      GITHUB_OUTPUT: file("output"),
      GITHUB_STEP_SUMMARY: file("summary"),
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_WORKSPACE: workspace,
      RUNNER_TEMP: temporary,
      INPUT_SITE: "never",
      ...env,
    },
  }).finally(() => closeSync(output));
  return { ...cost, start: Number(/^Started in (\S+) s/m.exec(readFileSync(join(temporary, "log"), "utf8"))?.[1]) };
}

/** Prints the median of some runs as a row of the benchmark's table. */
async function printRow(work: string, measure: () => Promise<StepCost>, target?: number): Promise<void> {
  const costs: StepCost[] = [];
  while (costs.length < RUNS) costs.push(await measure());
  const median = costs.sort((a, b) => a.start - b.start)[RUNS >> 1] as StepCost;
  row(work, median, median.start, "s before it analyses", target);
}

/** Needs Node 24, as the runner has, and a registry for the cold runs. */
export async function onAction(root: string, project: string, home: string): Promise<void> {
  const [base, head] = makeOrigin(project, join(home, "origin"));
  const entries: CacheEntry[] = [];
  const server = cacheServer(entries).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const cache = { GITHUB_SERVER_URL: url, ACTIONS_CACHE_URL: `${url}/`, ACTIONS_RUNTIME_TOKEN: "bench" };
  const pullRequest = (more: Record<string, string> = {}): Promise<StepCost> => {
    const env = { GITHUB_EVENT_NAME: "pull_request", GITHUB_REF: "refs/pull/1/merge", GITHUB_SHA: head };
    const event = { pull_request: { number: 1, base: { sha: base }, head: { sha: head } } };
    return runStep(root, home, event, { ...cache, ...env, ...more });
  };
  try {
    await printRow("The Action on a pull request, cold", () => {
      entries.length = 0;
      return pullRequest();
    });
    // A push to the default branch saves the base's facts.
    const push = { GITHUB_EVENT_NAME: "push", GITHUB_REF: "refs/heads/main", GITHUB_SHA: base };
    await runStep(root, home, { before: base }, { ...cache, ...push });
    const withoutRegistry = (): Promise<StepCost> => pullRequest({ npm_config_offline: "true" });
    await printRow("The Action on a pull request, warm, with no registry", withoutRegistry, WARM_START_SECONDS);
  } finally {
    server.close().closeAllConnections();
  }
}
