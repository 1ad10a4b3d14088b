import { context } from "@actions/github";
import { build, CHURN_DAYS, type DiffReport, diff, failsGate, UserError } from "archatlas";
import { type Api, openApi } from "./api.ts";
import { Checkout, trustWorkspace } from "./checkout.ts";
import { comment } from "./comment.ts";
import { type Occasion, readOccasion } from "./event.ts";
import { Feedback } from "./feedback.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { outputReport, outputSite } from "./outputs.ts";
import { isPublicRepository, pagesPath, publishedAtlas } from "./pages.ts";
import type { Caches } from "./setup/caches.ts";
import { log } from "./text.ts";

interface Step {
  checkout: Checkout;
  inputs: Inputs;
  occasion: Occasion;
  api: Api | undefined;
  feedback: Feedback;
  /** The analysed folder's place in the repository. */
  prefix: string;
  factsFolder: string;
}

async function compare({ inputs, occasion, api, prefix, factsFolder }: Step, base: string): Promise<DiffReport> {
  const { owner, repo } = context.repo;
  const folder = prefix.split("/").map(encodeURIComponent).join("/");
  const report = await diff({
    dir: inputs.dir,
    config: inputs.config,
    base,
    head: occasion.head,
    mergeBase: false,
    rulesFrom: occasion.gates ? "base" : "head",
    sourceUrl: `${context.serverUrl}/${owner}/${repo}/blob/{commit}/${folder}{path}#L{line}`,
    atlasUrl: inputs.atlasUrl,
    cache: factsFolder,
  });
  const atlasUrl = report.atlasUrl ?? (await publishedAtlas(api, inputs.subfolder));
  return { ...report, atlasUrl };
}

async function reportOn(step: Step): Promise<DiffReport | undefined> {
  const { inputs, occasion, api, feedback } = step;
  if (!occasion.base) return undefined;
  const report = await compare(step, occasion.base).catch((error: unknown) => {
    if (occasion.gates || !(error instanceof UserError)) throw error;
    // The push that mends a broken config must still publish.
    feedback.tell("warning", "This push could not be compared with the commit before it.", error.message);
  });
  if (!report) return undefined;
  feedback.show(report);
  outputReport(report, inputs.out);
  await comment(api, occasion, report, inputs, feedback);
  if (occasion.gates && failsGate(report.findings, inputs.failOn)) {
    process.exitCode = 1;
    feedback.remark(`This step fails, because "fail-on" is "${inputs.failOn}" and a finding reaches that level.`);
  }
  return report;
}

async function shouldBuildSite({ inputs, occasion, api, feedback }: Step): Promise<boolean> {
  if (inputs.site === "never" || (inputs.site === "auto" && !occasion.publishes)) return false;
  if (inputs.privateSite || (await isPublicRepository(api))) return true;
  const cause = "a Pages site is public even when its repository is private, and the atlas shows the source code";
  const fix = `Set "private-site: true" if that is what you want or you publish it elsewhere, or else "site: never".`;
  if (inputs.site === "always") throw new UserError({ cause: `the site was not built: ${cause}`, fix });
  feedback.tell("warning", `The site was not built: ${cause}. ${fix}`);
  return false;
}

async function buildSite(
  { checkout, inputs, api, feedback, factsFolder }: Step,
  caches: Caches,
  report?: DiffReport,
): Promise<void> {
  const started = process.uptime();
  await caches.provide("site");
  log(`The site's packages took ${(process.uptime() - started).toFixed(1)} s`);
  const { dir, config, out } = inputs;
  const basePath = inputs.basePath ?? `${await pagesPath(api)}${inputs.subfolder}`;
  // From the commit, so that what earlier steps left in the work tree is neither published nor shown as a change.
  const commit = report?.head ?? "HEAD";
  await checkout.fetchHistory(commit, CHURN_DAYS).catch((error: Error) => {
    feedback.tell("notice", "The history was not fetched, so the atlas shows no churn.", error.message);
  });
  const { model, folderId } = inputs;
  const answersCache = model.key || model.url ? await caches.answers(folderId) : undefined;
  const built = await build({
    dir,
    config,
    out,
    basePath,
    commit,
    since: report?.base,
    cache: factsFolder,
    model,
    answersCache,
  });
  for (const warning of built.model?.warnings ?? []) feedback.tell("warning", warning);
  outputSite(built);
  const size = `${built.pages} pages, ${(built.bytes / 1e6).toFixed(1)} MB`;
  feedback.remark(`Built the atlas (${size}), to be served under \`${built.basePath}\`.`);
  if (built.bytes > 1e9) feedback.tell("warning", `Pages takes no site over 1 GB. Try "source: link" in the config.`);
}

async function run(caches: Caches, feedback: Feedback): Promise<void> {
  const { GITHUB_WORKSPACE = process.cwd(), RUNNER_TEMP = "" } = process.env;
  const inputs = readInputs(GITHUB_WORKSPACE, RUNNER_TEMP);
  // The site's tools run as child processes, and have no use for these.
  for (const name of ["INPUT_TOKEN", "INPUT_MODEL-KEY"]) delete process.env[name];
  trustWorkspace(GITHUB_WORKSPACE);
  const checkout = new Checkout(inputs.dir, context.serverUrl, inputs.token);
  const prefix = await checkout.prefix();
  const occasion = await readOccasion(checkout);
  const factsFolder = await caches.facts(inputs.folderId, occasion.head);
  const step: Step = { checkout, inputs, occasion, api: openApi(inputs.token), feedback, prefix, factsFolder };

  if (occasion.whyNoBase) feedback.remark(occasion.whyNoBase);
  const report = await reportOn(step);
  if (await shouldBuildSite(step)) await buildSite(step, caches, report);
  else if (!report) feedback.remark("This run has no report and no site.");
}

/** Never throws: a fault ends up in the summary, and fails the step. */
export async function main(caches: Caches): Promise<void> {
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
