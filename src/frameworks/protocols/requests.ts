import { groupBy } from "../../model/collections.ts";
import { runsInBrowser } from "../../model/conventions.generated.ts";
import { restingOn, withFallbacks } from "../../model/grounding.ts";
import { signatureKey } from "../../model/operations.ts";
import type { Drafts } from "../assemble/drafts.ts";
import { isHandled } from "../assemble/endpoints.ts";
import { MOST_FITTING } from "../assemble/request-linker.ts";
import type { SavedDetection } from "../saved-detections.ts";
import type { NamedEndpoint } from "./endpoints.ts";

/** Joins each request to the endpoints of its name. A client's address is not read, so namesakes are all possible. */
export function addInvocations(
  invocations: SavedDetection<"invocation">[],
  endpoints: NamedEndpoint[],
  drafts: Drafts,
): void {
  const named = groupBy(endpoints, signatureKey);
  for (const invocation of invocations) {
    const { protocol, operation, by, at } = invocation;
    const all = named.get(signatureKey(invocation)) ?? [];
    // A page asks the server that it came from, and a test its own.
    const mayAskItself = invocation.test || (runsInBrowser.includes(by.family ?? "") && protocol !== "grpc");
    const own = mayAskItself ? all.filter(({ home }) => home === drafts.homes.of(by.file)) : [];
    const fitting = own.length > 0 ? own : all;
    if (!invocation.test && !fitting.some((each) => each.home && isHandled(each))) {
      const { grounding, ifServed } = invocation;
      const site = drafts.siteOf(by, at);
      drafts.outgoing.requests.push({ protocol, operation, ...site, ifServed: ifServed || undefined, grounding });
    }
    if (fitting.length === 0 && invocation.ifServed) continue;
    if (fitting.length === 0 || fitting.length > MOST_FITTING) {
      // A tRPC client is typed by a router of this repository. Any other may be meant for somebody else's server.
      const anyBase = protocol !== "trpc" || undefined;
      const reason = fitting.length === 0 ? "unserved" : "computed";
      drafts.unmatched("request", reason, { protocol, operation }, invocation, by, anyBase);
      continue;
    }
    const grounding = withFallbacks(invocation.grounding, fitting.length > 1 ? ["several-endpoints"] : []);
    for (const endpoint of fitting)
      drafts.withCode("consumes", by, endpoint.id, at, restingOn([grounding, endpoint.grounding]));
  }
}
