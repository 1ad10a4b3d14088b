import { context } from "@actions/github";
import { UserError } from "archatlas";
import type { Checkout } from "./checkout.ts";
import { log } from "./text.ts";

/** What the event that started the workflow asks for, with its commits fetched. */
export interface Trigger {
  /** What to compare `head` with. */
  base?: string;
  head: string;
  /** Why there is no base, where the user might expect one. */
  whyNoBase?: string;
  /** Whether findings can fail the step. After a push it is too late, and failing would only hold back the site. */
  gates: boolean;
  /** Whether the site is built, unless an input says otherwise. */
  publishes: boolean;
  pullRequest?: { number: number; readOnlyToken: boolean };
}

async function pullRequest(checkout: Checkout): Promise<Trigger> {
  const { payload, sha: head } = context;
  const request = payload.pull_request;
  if (!request) throw new UserError({ cause: "the event's file describes no pull request" });
  // The merge commit, even if the caller checked out another. The payload's base can be older than its first parent.
  await checkout.fetch(head);
  const base: string = (await checkout.firstParentOf(head)) ?? request.base.sha;
  await checkout.fetch(base);
  const readOnlyToken = request.head.repo?.full_name !== request.base.repo?.full_name;
  return { base, head, gates: true, publishes: false, pullRequest: { number: request.number, readOnlyToken } };
}

async function mergeGroup(checkout: Checkout): Promise<Trigger> {
  const { base_sha: base, head_sha: head } = context.payload.merge_group;
  await checkout.fetch(head);
  await checkout.fetch(base);
  return { base, head, gates: true, publishes: false };
}

async function push(checkout: Checkout): Promise<Trigger> {
  const { payload, sha: head, ref } = context;
  const publishes = ref === `refs/heads/${payload.repository?.default_branch}`;
  const trigger = { head, gates: false, publishes };
  if (payload.deleted) return { ...trigger, whyNoBase: "This push deleted a branch or a tag." };
  if (/^0*$/.test(payload.before ?? ""))
    return { ...trigger, whyNoBase: "This is the first push to its branch or tag, so there is nothing to compare." };
  await checkout.fetch(head);
  try {
    await checkout.fetch(payload.before);
    return { ...trigger, base: payload.before };
  } catch (error) {
    log((error as Error).message);
    const cause = payload.forced ? "This force push replaced a commit that is gone" : "The last commit was not fetched";
    return { ...trigger, whyNoBase: `${cause}, so there is nothing to compare.` };
  }
}

export async function readTrigger(checkout: Checkout): Promise<Trigger> {
  const { eventName, sha } = context;
  if (eventName === "pull_request") return pullRequest(checkout);
  if (eventName === "merge_group") return mergeGroup(checkout);
  if (eventName === "push") return push(checkout);
  if (eventName.startsWith("pull_request"))
    throw new UserError({
      cause: `archatlas does not run on ${eventName}`,
      fix: "Use pull_request. A fork's pull request then gets the summary, the annotations and the gate.",
    });
  return { head: sha, gates: false, publishes: true };
}
