import { context } from "@actions/github";
import { type DiffReport, diff, failsGate, progressLog, tuneEngine, UserError } from "archatlas";
import { openApi } from "./api.ts";
import { Checkout } from "./checkout.ts";
import { comment } from "./comment.ts";
import { readTrigger } from "./event.ts";
import { Feedback } from "./feedback.ts";
import { readInputs } from "./inputs.ts";
import { outputReport } from "./outputs.ts";
import { publishedAtlas } from "./pages.ts";
import type { ActionCaches } from "./setup/caches.ts";
import { buildSite, joinParts, shouldBuildSite } from "./site.ts";
import type { StepContext } from "./step.ts";
import { writeSurface, writeSystem } from "./system.ts";
import { log, PART_ALONE_NOTE } from "./text.ts";
import { trustWorkspace } from "./trust.ts";

/** The other parts' atlases, once the site is published. Analysing those parts in every job would undo the split. */
async function otherParts({ inputs: { part, subfolder, atlasUrl }, api }: StepContext): Promise<string[]> {
  if (!part?.otherRoutes.length) return [];
  const site = atlasUrl ?? (await publishedAtlas(api, subfolder + part.route))?.slice(0, -part.route.length);
  return site ? part.otherRoutes.map((route) => site + route) : [];
}

async function compare(step: StepContext, base: string): Promise<DiffReport> {
  const { inputs, trigger, api, prefix, factsFolder } = step;
  const { owner, repo } = context.repo;
  const folder = prefix.split("/").map(encodeURIComponent).join("/");
  const route = inputs.part?.route ?? "";
  const report = await diff({
    dir: inputs.dir,
    config: inputs.config,
    base,
    head: trigger.head,
    mergeBase: false,
    rulesFrom: trigger.gates ? "base" : "head",
    sourceUrl: `${context.serverUrl}/${owner}/${repo}/blob/{commit}/${folder}{path}#L{line}`,
    atlasUrl: inputs.atlasUrl && inputs.atlasUrl + route,
    cache: factsFolder,
    peers: [...inputs.peers, ...(await otherParts(step))],
    peerTokens: inputs.peerTokens,
    onProgress: progressLog(log),
  });
  const atlasUrl = report.atlasUrl ?? (await publishedAtlas(api, inputs.subfolder + route));
  return { ...report, atlasUrl };
}

async function reportOn(step: StepContext): Promise<DiffReport | undefined> {
  const { inputs, trigger, api, feedback } = step;
  if (!trigger.base) return undefined;
  const report = await compare(step, trigger.base).catch((error: unknown) => {
    if (trigger.gates || !(error instanceof UserError)) throw error;
    // The push that mends a broken config must still publish.
    feedback.tell("warning", "This push could not be compared with the commit before it.", error.message);
  });
  if (!report) return undefined;
  feedback.show(report);
  if (inputs.part && !report.peers) feedback.remark(PART_ALONE_NOTE);
  outputReport(report, inputs.out);
  await comment(api, trigger, report, inputs, feedback);
  if (trigger.gates && failsGate(report.findings, inputs.failOn)) {
    process.exitCode = 1;
    feedback.remark(`This step fails, because "fail-on" is "${inputs.failOn}" and a finding reaches that level.`);
  }
  return report;
}

/** A schedule always runs there, and its event may not name the branch. */
const isOnDefaultBranch = (): boolean =>
  context.eventName === "schedule" || context.ref === `refs/heads/${context.payload.repository?.default_branch}`;

async function run(caches: ActionCaches, feedback: Feedback): Promise<void> {
  const { GITHUB_WORKSPACE = process.cwd(), RUNNER_TEMP = "" } = process.env;
  const inputs = readInputs(GITHUB_WORKSPACE, RUNNER_TEMP);
  if (inputs.join) return joinParts({ ...inputs.join, out: inputs.out }, feedback);
  // The site's tools run as child processes, and have no use for these.
  for (const name of ["INPUT_TOKEN", "INPUT_MODEL-KEY", "INPUT_PEER-TOKENS"]) delete process.env[name];
  if (inputs.system) return writeSystem(inputs.system, { inputs, api: openApi(inputs.token), feedback });
  trustWorkspace(GITHUB_WORKSPACE, inputs.dir, RUNNER_TEMP);
  if (inputs.surface) return writeSurface(inputs.surface, { inputs, feedback });
  const checkout = new Checkout(inputs.dir, context.serverUrl, inputs.token);
  const prefix = await checkout.prefix();
  checkout.shareSignIn();
  const trigger = await readTrigger(checkout);
  const factsFolder = await caches.facts(inputs.folderId, trigger.head, isOnDefaultBranch());
  const step: StepContext = { checkout, inputs, trigger, api: openApi(inputs.token), feedback, prefix, factsFolder };
  log(`Started in ${process.uptime().toFixed(1)} s`);

  if (trigger.whyNoBase) feedback.remark(trigger.whyNoBase);
  const report = await reportOn(step);
  if (await shouldBuildSite(step)) await buildSite(step, caches, report);
  else if (!report) feedback.remark("This run has no report and no site.");
}

/** Never throws: a fault ends up in the summary, and fails the step. */
export async function main(caches: ActionCaches): Promise<void> {
  tuneEngine();
  const feedback = new Feedback();
  try {
    await run(caches, feedback);
  } catch (error) {
    const { message, stack } = error as Error;
    const isOurs = !(error instanceof UserError || (error instanceof Error && "syscall" in error));
    feedback.fail(isOurs ? `archatlas met a bug of its own. Please report it:\n${stack ?? error}` : message);
  }
  feedback.finish();
}
