// The runner's Node 24 runs this from a plain checkout, so it and all that it imports may use only Node's own modules.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { copySources, planInstallation } from "./setup/installation.ts";
import { failureSummary, log } from "./text.ts";

function fail(what: string, detail: string): void {
  const message = `archatlas ${what}: ${detail}`;
  process.exitCode = 1;
  log(message);
  console.log(`::error title=archatlas::archatlas ${what}. The log and the job summary say why.`);
  if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, failureSummary(message));
}

// Node would print the error as it is, and its message may hold a name from the repository.
process.on("uncaughtException", (error) => {
  fail("met a bug of its own", error?.stack ?? String(error));
  process.exit();
});

try {
  const { RUNNER_TEMP } = process.env;
  if (!RUNNER_TEMP) throw new Error("RUNNER_TEMP is not set. Outside GitHub Actions, use the archatlas command.");
  const installation = planInstallation(fileURLToPath(new URL("..", import.meta.url)), RUNNER_TEMP);
  copySources(installation, "run");
  const copy = pathToFileURL(join(installation.core.folder, "action/start.ts"));
  const { start } = (await import(copy.href)) as typeof import("./start.ts");
  await start(installation);
} catch (error) {
  fail("could not start", (error as Error).message);
}
