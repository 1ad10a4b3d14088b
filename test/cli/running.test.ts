import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../support/package.ts";
import { scratch, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";

const SHOP = { "cart.py": "from tax import rate\ndef total(): rate()\n", "tax.py": "def rate(): ...\n" };

const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 50_000, interval: 10 });

/** Starts the command in a process group of its own, as a shell does. `preload` runs before it, in that process alone. */
function start(args: string[], preload = "") {
  const home = write({ "preload.mjs": preload, "tmp/.keep": "" });
  const command = ["--import", pathToFileURL(join(home, "preload.mjs")).href, CLI];
  const env = { ...process.env, TMPDIR: join(home, "tmp") };
  const child = spawn(process.execPath, [...command, ...args, "--no-cache"], { env, detached: true });
  const said = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name].on("data", (text) => (said[name] += text));
  const closed = once(child, "close").then(([, signal]) => signal);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, pid: child.pid as number, said, closed, temporary: () => readdirSync(env.TMPDIR).slice(1) };
}

/** Stands for a stage that computes for ever, from the moment that it first touches a file of this name. */
const stallAt = (call: string, name: string) => `
  import fs from "node:fs";
  import { isMainThread } from "node:worker_threads";
  const real = fs.${call};
  fs.${call} = (file, ...rest) => {
    if (!isMainThread || !String(file).includes(${JSON.stringify(name)})) return real(file, ...rest);
    fs.writeSync(1, "stalled");
    for (;;);
  };
  (await import("node:module")).syncBuiltinESMExports();`;

function processes() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" }).trim().split("\n");
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith("Z"))
    .map(([pid, parent, , ...command]) => ({ pid: Number(pid), parent: Number(parent), command: command.join(" ") }));
}

function descendantsOf(pid: number, all = processes()): typeof all {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

const haveEnded = (pids: { pid: number }[]) => () =>
  !processes().some((each) => pids.some(({ pid }) => pid === each.pid));

// Windows has no signals to send.
describe.skipIf(ON_WINDOWS)("a run that is ended", () => {
  test.each([
    ["Ctrl-C", "SIGINT", -1],
    ["SIGTERM", "SIGTERM", 1],
    ["kill -9", "SIGKILL", 1],
  ])("by %s while it computes leaves no half of a bundle", async (_, signal, groupOrProcess) => {
    const out = scratch();
    const run = start(["build", write(SHOP), "--out", out], stallAt("openSync", "manifest.yaml"));
    await until(() => run.said.stdout);
    expect(readdirSync(out)).not.toEqual([]);
    const children = descendantsOf(run.pid);
    process.kill(groupOrProcess * run.pid, signal);
    expect(await run.closed).toBe(signal);
    expect([readdirSync(out), run.temporary(), run.said.stderr]).toEqual([[], [], ""]);
    await until(haveEnded(children));
  });

  test("while the site is made leaves no process and no half of a site", async () => {
    const out = scratch();
    const run = start(["build", write(SHOP), "--out", out]);
    const children = await until(() => {
      const found = descendantsOf(run.pid);
      return found.some(({ command }) => command.includes("--service")) && found;
    });
    run.child.kill("SIGTERM");
    expect(await run.closed).toBe("SIGTERM");
    expect([readdirSync(out), run.temporary()]).toEqual([["content"], []]);
    await until(haveEnded(children));
  });

  test("takes with it a parser that has stalled in a process of its own", async () => {
    const marker = join(scratch(), "stalled");
    const stalls = `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(marker)}, String(process.pid)); for (;;);`;
    const preload = `
      import children from "node:child_process";
      const { fork } = children;
      children.fork = (_, options) => fork(${JSON.stringify(join(write({ "a.mjs": stalls }), "a.mjs"))}, options);
      (await import("node:module")).syncBuiltinESMExports();`;
    const run = start(["export", write({ "deep.js": `x = ${"[".repeat(20_000)}${"]".repeat(20_000)}` })], preload);
    await until(() => existsSync(marker) && readFileSync(marker, "utf8"));
    const parser = { pid: Number(readFileSync(marker, "utf8")) };
    run.child.kill("SIGKILL");
    await until(haveEnded([parser])).catch((error) => {
      process.kill(parser.pid, "SIGKILL");
      throw error;
    });
  });
});

test("serve takes the same port for a folder each time, and says when it is taken", async () => {
  const dir = write(SHOP);
  async function serve() {
    const run = start(["serve", dir, "--out", scratch()]);
    const [, port] = (await until(() => /Serving at http:\/\/127\.0\.0\.1:(\d+)/.exec(run.said.stdout))) as string[];
    return { ...run, port };
  }
  const first = await serve();
  const second = await serve();
  expect(second.port).not.toBe(first.port);
  expect(first.said.stderr).toBe("");
  // It would have tried that port first only if it is the folder's own.
  await until(() => second.said.stderr);
  expect(second.said.stderr).toContain(`port ${first.port}, where this folder is usually served, is taken`);
});
