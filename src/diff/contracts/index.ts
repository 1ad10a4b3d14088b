import { by } from "../../model/collections.ts";
import { type ContractChange, contractChangeSchema } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import type { Comparison } from "../comparison.ts";
import { endpointChanges } from "./endpoints.ts";
import { exportChanges } from "./exports.ts";
import { fieldChanges } from "./fields.ts";
import { channelChanges, settingChanges } from "./names.ts";
import { tableChanges } from "./tables.ts";

const KINDS = contractChangeSchema.shape.kind.options;
const CHANGES: ContractChange["change"][] = ["removed", "changed", "added"];

/** The files that declare an endpoint, a message or a table, and so are read although they may be no code. */
export const contractFilesOf = ({ entities }: Graph): string[] =>
  entities.flatMap(({ kind, seenAt, columns = [] }) =>
    kind === "endpoint" || kind === "schema" || kind === "table" ? [...seenAt, ...columns].map(({ file }) => file) : [],
  );

/** What a change does to all that others may rely on. What `unread` files seem to lack may only be out of sight. */
export function findContractChanges(comparison: Comparison, unread: string[]): ContractChange[] {
  const blind = new Set(unread);
  return [endpointChanges, channelChanges, tableChanges, fieldChanges, exportChanges, settingChanges]
    .flatMap((find) => find(comparison))
    .map((each) => (blind.has(each.file) ? { ...each, possible: true } : each))
    .sort(
      by(
        ({ breaking, possible }) => (breaking ? Number(possible ?? false) : 2),
        ({ kind }) => KINDS.indexOf(kind),
        ({ change }) => CHANGES.indexOf(change),
        ({ users }) => Number(users.length === 0),
        ({ name }) => name,
        ({ file }) => file,
      ),
    );
}
