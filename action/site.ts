import { context } from "@actions/github";
import {
  build,
  buildPart,
  CHURN_DAYS,
  countOfGaps,
  type DiffReport,
  describeSite,
  gapsOf,
  type JoinOptions,
  join,
  listGaps,
  progressLog,
  sizeWarning,
  UserError,
} from "archatlas";
import type { Feedback } from "./feedback.ts";
import { outputSite } from "./outputs.ts";
import { isPublicRepository, pagesPath } from "./pages.ts";
import type { ActionCaches } from "./setup/caches.ts";
import type { StepContext } from "./step.ts";
import { log } from "./text.ts";

export async function shouldBuildSite(step: StepContext): Promise<boolean> {
  const { inputs, trigger } = step;
  return inputs.site !== "never" && (inputs.site === "always" || trigger.publishes) && mayPublish(step);
}

export async function mayPublish({
  inputs,
  api,
  feedback,
}: Pick<StepContext, "inputs" | "api" | "feedback">): Promise<boolean> {
  if (inputs.privateSite || (await isPublicRepository(api))) return true;
  const cause = "a Pages site is public even when its repository is private, and the atlas shows the source code";
  const fix = `Set "private-site: true" if that is what you want or you publish it elsewhere, or else "site: never".`;
  if (inputs.site === "always") throw new UserError({ cause: `the site was not built: ${cause}`, fix });
  feedback.tell("warning", `The site was not built: ${cause}. ${fix}`);
  return false;
}

export async function buildSite(
  { checkout, inputs, trigger, api, feedback, factsFolder }: StepContext,
  caches: ActionCaches,
  report?: DiffReport,
): Promise<void> {
  const started = process.uptime();
  await caches.provide("site");
  log(`The site's packages took ${(process.uptime() - started).toFixed(1)} s`);
  const { dir, config, out, part, model, maxOutputTokens, folderId } = inputs;
  const basePath = inputs.basePath ?? `${await pagesPath(api)}${inputs.subfolder}`;
  // From the commit, so that what earlier steps left in the work tree is neither published nor shown as a change.
  const commit = report?.head ?? "HEAD";
  await checkout.fetchHistory(commit, CHURN_DAYS).catch((error: Error) => {
    feedback.tell("notice", "The history was not fetched, so the atlas shows no churn.", error.message);
  });
  const hasModel = Boolean(model.key || model.url);
  const answersCache = hasModel ? await caches.answers(folderId) : undefined;
  const options = {
    dir,
    config,
    out,
    basePath,
    commit,
    since: report?.base,
    mergeBase: false,
    cache: factsFolder,
    model,
    maxOutputTokens,
    answersCache,
    peers: inputs.peers,
    peerTokens: inputs.peerTokens,
    peersFrom: trigger.gates ? trigger.base : undefined,
    onProgress: progressLog(log),
  };
  const built = await (part ? buildPart({ ...options, part: part.folder }) : build(options));
  for (const warning of built.model?.warnings ?? []) feedback.tell("warning", warning);
  outputSite(built);
  feedback.remark(`Built the atlas (${describeSite(built)}), to be served under \`${built.basePath}\`.`);
  const ofModel = new Set(built.model?.warnings);
  const gaps = gapsOf(built.atlas.reports.validation).filter(({ message }) => !ofModel.has(message));
  if (gaps.length > 0)
    feedback.remark(`The atlas has ${countOfGaps(gaps)}.`, listGaps(gaps, "its page reports/validation/").join("\n"));
  tellOfSize(feedback, built.bytes, built.atlas.manifest.source === "embed");
}

/** Never fails the step: the site may be bound for a host with no such limit. */
function tellOfSize(feedback: Feedback, bytes: number, embedsSource: boolean): void {
  const warning = sizeWarning(bytes, embedsSource);
  if (warning) feedback.tell(warning.isOver ? "warning" : "notice", warning.text);
}

/** Needs no checkout and no token. The jobs that built the parts have decided whether they may be published. */
export async function joinParts(options: JoinOptions, feedback: Feedback): Promise<void> {
  const joined = await join({ ...options, title: options.title ?? context.repo.repo });
  outputSite(joined);
  const sizes = joined.parts.map((part) => `${part.folder}: ${describeSite(part)}`);
  feedback.remark(
    `Joined the parts (${describeSite(joined)}), to be served under \`${joined.basePath}\`.`,
    sizes.join("\n"),
  );
  tellOfSize(feedback, joined.bytes, joined.embedsSource);
}
