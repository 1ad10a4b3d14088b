import { context } from "@actions/github";
import { type DiffReport, formatDiff } from "archatlas";
import { type Api, describeFault, isRefusal, withRetries } from "./api.ts";
import type { Trigger } from "./event.ts";
import type { Feedback } from "./feedback.ts";
import type { ActionInputs } from "./inputs.ts";
import { log, PART_ALONE_NOTE } from "./text.ts";

/** In bytes, with the marker and the closing line. */
const COMMENT_LIMIT = 12_000;

/** A REST comment's author has this suffix where GraphQL's viewer may not. No person's name can hold it. */
const BOT_SUFFIX = "[bot]";

/** Whose token it is. `GET /user` would not say for the workflow's own token, nor for an app's. */
async function viewerOf(api: Api): Promise<string> {
  const answer = await api.graphql<{ viewer: { login: string } }>("{ viewer { login } }");
  return answer.viewer.login;
}

async function findOwnComment(api: Api, issue_number: number, marker: string) {
  const query = { ...context.repo, issue_number, per_page: 100 };
  let viewer: string | undefined;
  for await (const page of api.paginate.iterator(api.rest.issues.listComments, query)) {
    for (const comment of page.data.filter(({ body }) => body?.startsWith(marker))) {
      viewer ??= await viewerOf(api);
      if ([viewer, `${viewer}${BOT_SUFFIX}`].includes(comment.user?.login ?? "")) return comment;
    }
  }
  return undefined;
}

async function upsert(api: Api, issue_number: number, report: DiffReport, inputs: ActionInputs): Promise<string> {
  const marker = `<!-- archatlas:${inputs.folderId} -->`;
  const opening = `${marker}\n`;
  const closing = inputs.part && !report.peers ? `\n\n<sub>${PART_ALONE_NOTE}</sub>` : "";
  const maxBytes = COMMENT_LIMIT - opening.length - closing.length;
  const body = opening + formatDiff(report, "markdown", { maxBytes, short: true }) + closing;
  const own = await findOwnComment(api, issue_number, marker);
  const write = { ...context.repo, body };
  if (own?.body?.trimEnd() === body.trimEnd()) return "The comment is up to date";
  if (own) {
    await api.rest.issues.updateComment({ ...write, comment_id: own.id });
    return "Updated the comment";
  }
  const { findings, changes, blindSpots, contracts = [] } = report;
  if (
    inputs.comment === "on-findings" &&
    findings.length + blindSpots.length === 0 &&
    !report.peers?.some(({ problem, mayUse }) => problem || mayUse) &&
    !contracts.some(({ breaking }) => breaking)
  )
    return "No findings, so no comment";
  if (inputs.part && findings.length + changes.length + blindSpots.length + contracts.length === 0)
    return "This part did not change, so no comment";
  await api.rest.issues.createComment({ ...write, issue_number });
  return "Commented on the pull request";
}

/** Keeps one comment for the analysed folder. Failing to never fails the step, as the summary has the whole report. */
export async function comment(
  api: Api | undefined,
  { pullRequest }: Trigger,
  report: DiffReport,
  inputs: ActionInputs,
  feedback: Feedback,
): Promise<void> {
  if (!pullRequest || inputs.comment === "never") return;
  const instead = "The report is in the job summary.";
  if (!api) return feedback.tell("notice", `There is no comment, because the input "token" is empty. ${instead}`);
  try {
    log(await withRetries(() => upsert(api, pullRequest.number, report, inputs)));
  } catch (error) {
    const mend = `Give the job the permission "pull-requests: write", or set "comment: never".`;
    if (!isRefusal(error)) feedback.tell("warning", `The comment was not written. ${instead}`, describeFault(error));
    else if (pullRequest.readOnlyToken)
      feedback.tell("notice", `There is no comment, because a fork gets a read-only token. ${instead}`);
    else feedback.tell("warning", `GitHub refused the comment. ${mend} ${instead}`, describeFault(error));
  }
}
