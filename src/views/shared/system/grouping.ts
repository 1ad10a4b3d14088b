import { plural } from "../../../analysis/wording.ts";
import { by, groupBy, unique } from "../../../model/collections.ts";
import { folderOf } from "../../../model/paths.ts";
import type { EntityKind } from "../../../model/services.ts";

/** One thing that a diagram of the system may draw as a box. */
export interface SystemUnit {
  id: string;
  kind: EntityKind;
  label: string;
  detail: string;
  technology?: string;
  /** Of its code, if that is in the repository. */
  folder?: string;
  /** People or other systems come in through it. */
  isWayIn: boolean;
  /** It uses several of the repository's services, and so shows the system's shape. */
  isHub: boolean;
  /** The group that it joins before any other unit joins one. */
  firstGroup?: string;
  /** It joins a group only when all the other units have. */
  isCore?: boolean;
  /** The labels of the units that use it. */
  users: string[];
}

export interface UnitGroup {
  label: string;
  detail: string;
  members: SystemUnit[];
}

/** A container that runs none of the repository's code. */
export const isSupporting = ({ kind, folder, isWayIn }: SystemUnit): boolean =>
  kind === "service" && folder === undefined && !isWayIn;

const NOUNS: Partial<Record<EntityKind, string>> = { datastore: "store" };

/** The ways to put units together, the least telling units first. Each names the group that a unit would join. */
const WAYS: ((unit: SystemUnit) => string | false | undefined)[] = [
  ({ firstGroup }) => firstGroup,
  ({ kind }) => kind === "package" && "Packages",
  (unit) => isSupporting(unit) && "Other containers",
  ({ kind, technology }) => kind === "channel" && `${technology} channels`,
  ({ kind, users, isHub }) => kind === "service" && !isHub && users.length === 1 && `Used by ${users[0]}`,
  ({ kind, technology }) => kind === "datastore" && `${technology} stores`,
  ({ kind, folder, isHub }) =>
    kind === "service" && !isHub && !!folder && folderOf(folder) !== "" && `In ${folderOf(folder)}/`,
  ({ kind }) => `More ${NOUNS[kind] ?? kind}s`,
];

function groupOf(label: string, members: SystemUnit[]): UnitGroup {
  const kinds = unique(members.map(({ kind }) => NOUNS[kind] ?? kind));
  return { label, detail: plural(members.length, kinds.join(" or ")), members };
}

/** Ever more groups, starting with none. The ways in are grouped last, and `kept` never. */
export function* groupings(units: SystemUnit[], kept?: string): Generator<UnitGroup[]> {
  const groups: UnitGroup[] = [];
  let free = units.filter(({ id }) => id !== kept);
  yield [];
  const ways = [
    ...WAYS.map((way) => (unit: SystemUnit) => !unit.isWayIn && !unit.isCore && way(unit)),
    ...WAYS.map((way) => (unit: SystemUnit) => !unit.isWayIn && unit.isCore && way(unit)),
    (unit: SystemUnit) => unit.isWayIn && "Entry services",
  ];
  for (const way of ways) {
    const found = [...groupBy(free, way)].sort(by(([, members]) => -members.length));
    for (const [label, members] of found) {
      if (!label || members.length < 2) continue;
      groups.push(groupOf(label, members));
      free = free.filter((unit) => !members.includes(unit));
      yield [...groups];
    }
  }
  // Even the groups are too many.
  const rest = units.filter(({ id, isWayIn }) => id !== kept && !isWayIn);
  const waysIn = groups.filter(({ members }) => members[0]?.isWayIn);
  yield [
    ...waysIn,
    ...[...groupBy(rest, ({ kind }) => kind)].map(([kind, members]) => groupOf(`All ${NOUNS[kind] ?? kind}s`, members)),
  ];
}
