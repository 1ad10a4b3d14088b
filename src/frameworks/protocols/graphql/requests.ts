import { groupBy } from "../../../model/collections.ts";
import { withFallbacks } from "../../../model/grounding.ts";
import { looseName } from "../../../model/operations.ts";
import { baseNameOf } from "../../../model/paths.ts";
import type { Homes } from "../../assemble/homes.ts";
import { ofKind, type SavedDetection } from "../../saved-detections.ts";

type Operation = SavedDetection<"graphql-operation">;

/** A generator may add the operation's kind to its name, or leave it out where it is there already. */
const stemOf = (name: string): string => looseName(name).replace(/(query|mutation|subscription)$/, "");

const invocationsOf = ({ asks }: Operation, sender: SavedDetection<"graphql-send">): SavedDetection<"invocation">[] =>
  asks.map((signature) => ({ ...sender, ...signature, is: "invocation" }));

/** What the code that sends a document asks for. Where that code is not found, the code that holds the document stands in. */
export function graphqlInvocations(seen: SavedDetection[], homes: Homes): SavedDetection<"invocation">[] {
  const operations = ofKind(seen, "graphql-operation");
  const byNode = groupBy(operations, ({ node }) => node.key);
  const byName = groupBy(operations, ({ name }) => name && stemOf(name));
  const byFile = groupBy(operations, ({ at }) => baseNameOf(at.file));

  const sentBy = ({ node, name, path, by }: SavedDetection<"graphql-send">): Operation[] => {
    if (node) return byNode.get(node.key) ?? [];
    const inFile = (byFile.get(baseNameOf(path ?? "")) ?? []).filter(({ at }) => `/${at.file}`.endsWith(`/${path}`));
    const stems = path ? inFile : (byName.get(stemOf(name ?? "")) ?? []);
    const named = stems.filter((each) => looseName(each.name ?? "") === looseName(name ?? ""));
    const all = named.length > 0 ? named : stems;
    const own = all.filter(({ at }) => homes.of(at.file) === homes.of(by.file));
    return own.length > 0 ? own : all;
  };

  const sent = new Set<unknown>();
  const fromSenders = ofKind(seen, "graphql-send").flatMap((send) => {
    const found = sentBy(send);
    const targets = new Set(found.map(({ asks }) => JSON.stringify(asks)));
    const grounding = withFallbacks(send.grounding, targets.size > 1 ? ["several-values"] : []);
    // Generated code repeats a document, and its copy is sent when the original is.
    if (!send.test) for (const each of found) sent.add(each).add(each.name);
    return found.flatMap((operation) => invocationsOf(operation, { ...send, grounding }));
  });
  const fromHolders = operations.flatMap((operation) => {
    const { by, name, grounding } = operation;
    if (!by || sent.has(operation) || (name !== undefined && sent.has(name))) return [];
    const doubted = withFallbacks(grounding, ["unsent-document"]);
    return invocationsOf(operation, { ...operation, is: "graphql-send", by, grounding: doubted });
  });
  return [...fromSenders, ...fromHolders];
}
