import { z } from "zod";
import type { Access } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import { refLine } from "../../report/levels.ts";
import { hiddenUsesOf, unlinkedMentions, unreadFiles, unseenCallers } from "../blind-spots.ts";
import {
  accessorsOf,
  callerLine,
  callersOf,
  neighbourLine,
  referrersOf,
  relativesOf,
  touchesOf,
  touchLine,
} from "../neighbours.ts";
import { peerCallers, peerLine, peerMemberNotes, peerNotes } from "../peers.ts";
import { cutLists, defineQuery, limitField, listing, targetField } from "../query.ts";
import { resolveTarget } from "../targets.ts";

const ACCESSES: [Access, key: string, label: string][] = [
  ["sets", "setters", "set by"],
  ["branches", "testers", "branched on by"],
  ["reads", "readers", "read by"],
  ["passes", "passers", "passed to another program by"],
];

export const callers = defineQuery({
  summary: "list what calls a symbol or imports a module; ~ marks a caller that is only possible",
  input: z.object({ target: targetField, limit: limitField(25, "entries of each list") }),
  arguments: ["target"],
  async answer(repository, { target: written, limit }) {
    const { catalogue } = repository;
    const id = resolveTarget(repository, written);
    const target = catalogue.ref(id);
    const everyCaller = callersOf(catalogue, id);
    const all = everyCaller.filter(({ remote }) => !remote);
    // The files of a Go package use each other with no import.
    const imports = (file: string): boolean =>
      catalogue.edgesFrom(file).some(({ kind, toFile }) => kind === "import" && toFile !== undefined);
    const isLocal = (file: string): boolean =>
      file === target.file || (folderOf(file) === folderOf(target.file) && !imports(file));
    const around = await repository.neighbourhood();
    const lists = {
      imported: all.filter(({ certain, file }) => certain && !isLocal(file)),
      local: all.filter(({ certain, file }) => certain && isLocal(file)),
      possible: all.filter(({ certain }) => !certain),
      remote: everyCaller.filter(({ remote }) => remote),
      ...(around && {
        peers: peerCallers(catalogue.graph, around, new Set(catalogue.symbol(id) ? [id] : catalogue.withMembers(id))),
      }),
      references: referrersOf(catalogue, id, all),
      subtypes: relativesOf(catalogue, id, "from"),
      triggers: touchesOf(catalogue, [id]).filter(
        ({ by, relation }) => by === id && /^(routes-to|listens)$/.test(relation),
      ),
    };
    // Only some languages tell these apart, and the others' answers go without the keys.
    const accesses = ACCESSES.map(([access, key, label]) => ({
      key,
      label,
      list: accessorsOf(catalogue, id, access),
    })).filter(({ list }) => list.length > 0);
    const { data, notes } = cutLists(
      { ...lists, ...Object.fromEntries(accesses.map(({ key, list }) => [key, list])) },
      limit,
    );
    const symbol = catalogue.symbol(id);
    const isData = symbol !== undefined && catalogue.isDataMember(symbol);
    const hidden = hiddenUsesOf(catalogue, id);
    const isUnused = accesses.length === 0 && Object.values(lists).every((list) => list.length === 0);
    return {
      data: { target, ...data, hidden },
      lines: [
        refLine(target),
        ...(isUnused ? ["No caller was found. A framework, reflection or outside code may still use it."] : []),
        ...listing("from outside", lists.triggers, limit, touchLine),
        ...listing("through imports", lists.imported, limit, callerLine),
        ...listing("local", lists.local, limit, callerLine),
        ...listing("possible", lists.possible, limit, callerLine),
        ...listing("by requests and messages", lists.remote, limit, callerLine),
        ...accesses.flatMap(({ label, list }) => listing(label, list, limit, callerLine)),
        ...listing("in other repositories", lists.peers ?? [], limit, peerLine),
        ...listing(isData ? "read or set by" : "named, but not called, by", lists.references, limit, callerLine),
        ...listing("extended or overridden by", lists.subtypes, limit, neighbourLine),
      ],
      notes: [
        ...notes,
        ...(isUnused && !isData ? unlinkedMentions(catalogue, id) : []),
        ...unseenCallers(catalogue, id, hidden),
        ...unreadFiles(catalogue, target.file),
        ...peerMemberNotes(catalogue.graph, around, [id]),
        ...peerNotes(around),
      ],
    };
  },
});
