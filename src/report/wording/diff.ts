import { groupBy } from "../../model/collections.ts";
import { type Change, type ContractChange, type DiffReport, type Finding, levelSchema } from "../../model/diff.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { isRoutine } from "../../model/members.ts";
import { unreadPeers } from "../../model/peers.ts";
import { countOfGaps } from "../../model/warnings.ts";

// What the pull-request comment and the site's page say alike.

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** `2 errors`, `1 note`: one for each level that has any. */
export const countsByLevel = (findings: Finding[]): string[] =>
  levelSchema.options.flatMap((level) => {
    const { length } = findings.filter((finding) => finding.level === level);
    return length > 0 ? counted(length, level) : [];
  });

/** The changes that a reader needs: without what is nested in a changed function, or in what is added, removed or moved whole. */
export function mainChanges(changes: Change[]): Change[] {
  const wholes = new Map(
    changes
      .filter(({ change }) => change !== "modified" && change !== "signature")
      .map((each) => [each.id, each.change]),
  );
  const functions = new Set(changes.filter(isRoutine).map(({ id }) => id));
  const symbolsIn = groupBy(changes, (each) => each.file);
  const outerIds = ({ id, file }: Change): string[] =>
    id === file
      ? []
      : [file, ...[...id.slice(file.length).matchAll(/\./g)].map(({ index }) => id.slice(0, file.length + index))];
  return changes
    .filter((each) => {
      // An import that comes or goes with changed code is part of that change.
      if (each.note === "imports or exports" && each.change === "modified")
        return symbolsIn.get(each.file)?.length === 1;
      if (outerIds(each).some((outer) => functions.has(outer))) return false;
      return each.note !== undefined || !outerIds(each).some((outer) => wholes.get(outer) === each.change);
    })
    .sort((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change));
}

/** The main changes that people wrote. Generated code follows from those, and is only named by its files. */
export function writtenChanges({ changes, generatedFiles }: DiffReport): Change[] {
  const generated = new Set(generatedFiles);
  return mainChanges(changes).filter(({ file }) => !generated.has(file));
}

/** What can break others comes first. */
const ORDER: Change["change"][] = ["removed", "signature", "moved", "modified", "added"];

/** Names an id of a report without its file, or a file by its path. */
export function shortNames({ changes, impact }: DiffReport): (id: string) => string {
  const files = new Map([...changes, ...impact].map(({ id, file }) => [id, file]));
  return (id) => {
    if (!files.has(id) && ENTITY_PREFIX.test(id)) return id.replace(ENTITY_PREFIX, "");
    const file = files.get(id) ?? id.split("#")[0] ?? id;
    return id === file ? id : qualifiedNameOf(id, file);
  };
}

/** A chain that crosses services passes through an entity. */
const ENTITY_PREFIX = /^(endpoint|channel|table):([^:]*:)?/;

const SHORT_SIGNATURE = 48;

/** A signature's parameters, and what stands before and after them. */
export function signatureParts(signature: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of signature.match(/=>|->|./gsu) ?? []) {
    if (")]}>".includes(token)) depth--;
    const splits = (token === "," && depth === 1) || ((token === "(" || token === ")") && depth === 0);
    if ("([{<".includes(token)) depth++;
    if (splits) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** How a signature changed: whole if it is short, and otherwise only the parts that differ. */
export function signatureLines({ before, after }: { before: string; after: string }): [label: string, code: string][] {
  const [old, now] = [signatureParts(before), signatureParts(after)];
  const dropped = old.filter((part) => !now.includes(part)).join(", ");
  const gained = now.filter((part) => !old.includes(part)).join(", ");
  const whole = Math.max(before.length, after.length) <= SHORT_SIGNATURE || (!dropped && !gained);
  if (whole || (dropped && gained))
    return [
      ["was", whole ? before : dropped],
      ["now", whole ? after : gained],
    ];
  return [gained ? ["gains", gained] : ["drops", dropped]];
}

/** Without the new names of what was renamed, which the old ones' rows give. */
export function mainContracts(contracts: ContractChange[]): ContractChange[] {
  const newNames = new Set(contracts.flatMap(({ kind, renamedTo }) => (renamedTo ? `${kind} ${renamedTo}` : [])));
  return contracts.filter(
    ({ kind, name, change, breaking }) => breaking || change !== "added" || !newNames.has(`${kind} ${name}`),
  );
}

export const contractVerdict = ({ breaking, possible }: ContractChange): string | undefined =>
  breaking ? (possible ? "May break" : "Breaks") : undefined;

/** What follows a contract's name, with names between backticks. */
export function contractSentence({ change, renamedTo, detail, breaking, possible }: ContractChange): string {
  const verb = renamedTo ? `renamed to \`${renamedTo.replaceAll("`", "ˋ")}\`` : change;
  return `${possible && !breaking ? "possibly " : ""}${verb}${detail ? `: ${detail}` : ""}.`;
}

function countOfContracts(all: ContractChange[]): string | undefined {
  const contracts = mainContracts(all);
  const breaking = contracts.filter((each) => each.breaking);
  const sure = breaking.filter(({ possible }) => !possible).length;
  const counts = [
    sure > 0 && `${sure} breaking`,
    breaking.length > sure && `${breaking.length - sure} possibly breaking`,
  ];
  const told = counts.filter(Boolean).join(", ");
  return contracts.length > 0 ? `${counted(contracts.length, "contract change")}${told && ` (${told})`}` : undefined;
}

/** What was checked, or nothing for a report from before that was recorded. */
function noFindings({ checked }: DiffReport, inPart: boolean): string {
  if (checked?.length === 0) return "every check is off";
  return `no findings${inPart ? " in what could be read" : ""}${checked ? ` (checked: ${checked.join(", ")})` : ""}`;
}

/** The report in one plain line. It never calls a change safe. */
export function verdictOf(report: DiffReport): string {
  const { changes, impact, tests, findings, blindSpots, warnings = [], otherChangedFiles, contracts = [] } = report;
  const gaps = warnings.length > 0 ? countOfGaps(warnings) : undefined;
  const levels = countsByLevel(findings);
  const lostPeers = unreadPeers(report.peers).length;
  const noPeers = lostPeers > 0 && `${counted(lostPeers, "peer")} could not be read`;
  const unread =
    blindSpots.length > 0 ? `${counted(blindSpots.length, "changed file")} could not be read in full` : undefined;
  if (changes.length + findings.length + contracts.length === 0) {
    const others = otherChangedFiles > 0 ? ` (${counted(otherChangedFiles, "changed file")} outside the graph)` : "";
    if (unread) return `No verdict: ${unread}${gaps ? `; ${gaps}` : ""}.`;
    return gaps ? `No structural change in what could be read${others}; ${gaps}.` : `No structural change${others}.`;
  }
  const inCode = impact.filter(({ test }) => !test);
  const certain = inCode.filter((each) => each.certain).length;
  const possible = inCode.length - certain;
  const reach =
    certain > 0
      ? `${counted(certain, "dependent")}${possible > 0 ? ` and possibly ${possible} more` : ""}`
      : `possibly ${counted(possible, "dependent")}`;
  const main = writtenChanges(report);
  const ofCode = main.filter(({ test }) => !test).length;
  const only = [main.length > 0 && "tests", report.generatedFiles?.length && "generated code"].filter(Boolean);
  const parts = [
    countOfContracts(contracts),
    levels.length > 0 ? levels.join(", ") : noFindings(report, Boolean(unread || gaps || noPeers)),
    ofCode === 0 && only.length > 0 && `only ${only.join(" and ")} changed`,
    ofCode > 0 && `${counted(ofCode, "change")}${inCode.length > 0 ? `, reaching ${reach}` : ""}`,
    tests.length > 0 && `${counted(tests.length, "test file")} to run`,
    unread,
    noPeers,
    gaps,
  ];
  return `${parts.filter(Boolean).join("; ")}.`.replace(/^./, (first) => first.toUpperCase());
}
