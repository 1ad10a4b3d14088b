import type { Drafts } from "../assemble/drafts.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import { addProtocolEndpoints, type ProtocolEndpoints } from "./endpoints.ts";
import { graphqlInvocations } from "./graphql/requests.ts";
import { addInvocations } from "./requests.ts";
import { trpcImplementations } from "./trpc/procedures.ts";

/** Adds the endpoints and requests of all protocols but HTTP. `isProduct` tells whether a document is part of the system. */
export function addProtocols(
  seen: SavedDetection[],
  isProduct: (path: string) => boolean,
  drafts: Drafts,
): ProtocolEndpoints {
  const endpoints = addProtocolEndpoints([...seen, ...trpcImplementations(seen)], isProduct, drafts);
  addInvocations([...ofKind(seen, "invocation"), ...graphqlInvocations(seen, drafts.homes)], endpoints.named, drafts);
  for (const { name, code, at, grounding, test } of ofKind(seen, "rpc-handler"))
    if (!test) drafts.outgoing.rpcHandlers.push({ ...drafts.siteOf(code, at), name, grounding });
  return endpoints;
}
