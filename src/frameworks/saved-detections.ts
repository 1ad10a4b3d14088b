import type { Fallback } from "../model/grounding.ts";
import { workingAt } from "../model/limits.ts";
import type { Key } from "../model/linked.ts";
import { type Actor, type Detection, fileOf, isSite, type Node, type Stamp, type Stamped } from "./detections.ts";
import { chainOf } from "./picks.ts";
import type { ColumnShape } from "./table-shapes.ts";

// Detections hold views of the program. What is put together from them is plain data, so that a file's share of it can
// be saved, and its rules need not run again.

/** An actor as the graph knows it. */
export interface SavedActor {
  /** Equal for the same piece of source. */
  key: string;
  /** The symbol or file that answers for it, and where that is. */
  id: string;
  file: string;
  family: string;
  /** Where it is a declaration or a function. */
  code?: { name: string; startLine: number; line: number };
  /** The parser failed within its symbol. */
  isPartlyRead?: boolean;
}

/** A router, client or model, by its key. */
export interface SavedNode {
  key: string;
  /** For a call that something is added to: its key and those of the calls that made its receiver, nearest first. */
  chain?: string[];
  /** What the first of those was handed, if it is made on a callback's parameter. */
  handed?: string;
}

export type Pattern = [source: string, flags: string];

interface SettledFields {
  by: SavedActor;
  through: SavedActor;
  target: SavedActor;
  code: SavedActor;
  handledBy: SavedActor;
  schemas: SavedActor[];
  handlers: { code: SavedActor; fallbacks?: Fallback[] }[];
  node: SavedNode;
  models: SavedNode[];
  columns: ColumnShape<SavedNode>[];
  on: SavedNode[];
  parents: SavedNode[];
  children: SavedNode[];
  pattern: Pattern;
  from: Pattern;
}

type Settled<Part> = Part extends string
  ? Part
  : {
      [Field in keyof Part]: Field extends keyof SettledFields
        ? SettledFields[Field]
        : Field extends "table" | "to"
          ? Settled<Part[Field]>
          : Part[Field];
    };

/** A detection as plain data, with the rule that made it. */
export type SavedDetection<Kind extends Detection["is"] = Detection["is"]> = Settled<Extract<Detection, { is: Kind }>> &
  Stamp;

export const ofKind = <Kind extends Detection["is"]>(all: SavedDetection[], kind: Kind): SavedDetection<Kind>[] =>
  all.filter((each) => each.is === kind) as unknown as SavedDetection<Kind>[];

/** Makes plain data of the detections of one file. Inline handlers must have their names by then. */
class Settler {
  private readonly unaddressed = new Map<Key, string>();

  constructor(private readonly origin: string) {}

  /** No name that a rule gives a node starts with NUL. */
  private keyOf(key: Key): string {
    if (key.address !== undefined) return `\0${key.address}`;
    if (!this.unaddressed.has(key)) this.unaddressed.set(key, `\0made ${this.unaddressed.size} ${this.origin}`);
    return this.unaddressed.get(key) as string;
  }

  private actor(actor: Actor): SavedActor {
    const code = !isSite(actor) && "file" in actor ? actor : undefined;
    const [own, blamed] = isSite(actor) ? [actor.namedOwner, actor.blame.namedOwner] : [code, code];
    const { path } = fileOf(isSite(actor) ? actor.blame : actor);
    return {
      key: "key" in actor ? this.keyOf(actor.key) : path,
      id: blamed?.namedId ?? blamed?.parent?.id ?? path,
      file: path,
      family: fileOf(actor).family,
      code: code && { name: code.name, startLine: code.startLine, line: code.line },
      isPartlyRead: own?.file.unreadLines.some((line) => own.startLine <= line && line <= own.endLine) || undefined,
    };
  }

  private node(node: Node): SavedNode {
    return { key: typeof node === "string" ? node : this.keyOf(node.key) };
  }

  private chained(node: Node): SavedNode {
    if (!isSite(node)) return this.node(node);
    const chain = chainOf(node);
    const handed = chain.at(-1)?.receiver.find((each) => each.handedBy)?.handedBy?.inside;
    return {
      ...this.node(node),
      chain: chain.map(({ key }) => this.keyOf(key)),
      handed: handed && this.keyOf(handed.key),
    };
  }

  settled(value: unknown, field = ""): unknown {
    if (value === undefined || field === "operation") return value;
    if (field === "waitsFor") return [];
    if (Array.isArray(value)) return value.map((item) => this.settled(item, field));
    if (/^(by|through|target|code|handledBy|schemas)$/.test(field)) return this.actor(value as Actor);
    if (field === "node" || field === "models") return this.node(value as Node);
    if (field === "on" || field === "parents" || field === "children") return this.chained(value as Node);
    if (value instanceof RegExp) return [value.source, value.flags] satisfies Pattern;
    if (typeof value !== "object" || value === null) return value;
    if (Object.getPrototypeOf(value) !== Object.prototype) throw new Error(`a detection's "${field}" cannot be saved`);
    const record: Record<string, unknown> = {};
    for (const [name, each] of Object.entries(value)) record[name] = this.settled(each, name);
    return record;
  }
}

/** `origin` tells these detections from those of any other file. */
export function settle(detections: Stamped[], origin: string): SavedDetection[] {
  const settler = new Settler(origin);
  return detections.map((detection) => {
    workingAt(detection.at.file, detection.at.line);
    return settler.settled(detection) as SavedDetection;
  });
}
