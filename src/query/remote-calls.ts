import { perGraph } from "../graph/per-graph.ts";
import { groupBy } from "../model/collections.ts";
import { certaintyOf, codeEndOf } from "../model/services.ts";

/** Code that sets other code running without calling it: by a request to its endpoint, or a message on its channel. */
export interface RemoteCall {
  from: string;
  to: string;
  /** The endpoint or the channel. */
  through: string;
  certain: boolean;
  file: string;
  line: number;
}

export const remoteCallsOf = perGraph(({ relations }): RemoteCall[] => {
  const receivers = groupBy(
    relations.filter(({ kind, codeFile }) => codeFile && (kind === "routes-to" || kind === "listens")),
    ({ kind, from, to }) => (kind === "routes-to" ? from : to),
  );
  return relations
    .filter(({ kind, codeFile }) => codeFile && (kind === "consumes" || kind === "publishes"))
    .flatMap((sender) =>
      (receivers.get(sender.to) ?? []).map((receiver) => ({
        from: sender.from,
        to: codeEndOf(receiver) as string,
        through: sender.to,
        certain: [sender, receiver].every((relation) => certaintyOf(relation) === "certain"),
        file: sender.file,
        line: sender.line,
      })),
    );
});
