import { words } from "../../shared/tables.ts";
import { isName, type Token } from "../text/tokens.ts";
import { isDataName, nameAt } from "./operands.ts";
import type { CobolProgram, DataItem, FileControl } from "./tree.ts";

const USAGE = /^(COMP(UTATIONAL)?(-[1-6XN])?|BINARY(-\w+)?|PACKED-DECIMAL|POINTER|INDEX|NATIONAL)$/;
const CLAUSES = new Set(
  words(`PIC PICTURE VALUE VALUES REDEFINES RENAMES OCCURS USAGE DISPLAY SIGN JUSTIFIED JUST SYNC SYNCHRONIZED BLANK
    EXTERNAL GLOBAL IS FILLER INDEXED`),
);
const isClause = (word: string): boolean => CLAUSES.has(word) || USAGE.test(word);

export const CONDITION_NAME = 88;

export function levelOf({ kind, word }: Token): number | undefined {
  const level = kind === "number" && word.length <= 2 ? Number(word) : 0;
  return (level >= 1 && level <= 49) || [66, 77, 78, CONDITION_NAME].includes(level) ? level : undefined;
}

/** Reads a program's data description entries into records. */
export class DataReader {
  /** The item before, and the groups around it. */
  private open: DataItem[] = [];
  private file: { name: string; isGlobal: boolean } | undefined;
  private isLinkage = false;

  constructor(
    private readonly program: CobolProgram,
    private readonly mark: (idiom: string, at: Token) => void,
  ) {}

  section(name: string): void {
    [this.open, this.file, this.isLinkage] = [[], undefined, name === "LINKAGE"];
  }

  /** `FD` or `SD`. */
  fileDescription(entry: Token[]): void {
    const name = entry[1]?.word ?? "";
    [this.open, this.file] = [[], { name, isGlobal: entry.some(({ word }) => word === "GLOBAL") }];
    if (entry[0]?.word === "SD") this.program.sortFiles.add(name);
  }

  /** `SELECT`. */
  fileControl(entry: Token[]): void {
    const name = entry[entry[1]?.word === "OPTIONAL" ? 2 : 1];
    if (!name) return;
    const control: FileControl = { name };
    for (const [at, token] of entry.entries()) {
      if (token.word === "ASSIGN") {
        let next = at + 1;
        const isDevice = (): boolean =>
          /^(DISK|DISC|TAPE|PRINTER|PRINT|RANDOM|INPUT|OUTPUT|INPUT-OUTPUT)$/.test(entry[next]?.word ?? "") &&
          !/^(ORGANI[SZ]ATION|ACCESS|FILE|STATUS|LINE|SEQUENTIAL|RECORD|\.)$/.test(entry[next + 1]?.word ?? ".");
        for (; /^(TO|USING|DYNAMIC|EXTERNAL|VARYING|FROM)$/.test(entry[next]?.word ?? "") || isDevice(); next++)
          if (entry[next]?.word !== "TO") control.isDynamic = entry[next]?.word !== "EXTERNAL";
        control.assigned = entry[next]?.kind === "period" ? undefined : entry[next];
      } else if (token.word === "STATUS") {
        const next = at + (entry[at + 1]?.word === "IS" ? 2 : 1);
        if (isName(entry[next])) control.status = nameAt(entry, next).name;
        this.mark("file-status", token);
      }
    }
    this.program.files.push(control);
  }

  private parentFor(level: number): DataItem | undefined {
    const { open } = this;
    if (level === 66) return open[0];
    if (level === 78) return undefined;
    if (level === 77) open.length = 0;
    while (level !== CONDITION_NAME && open.length > 0 && (open.at(-1) as DataItem).level >= level) open.pop();
    return open.at(-1);
  }

  item(entry: Token[], level: number, start: number): void {
    const before = this.open[0];
    const parent = this.parentFor(level);
    const second = entry[1];
    const end = start + entry.length;
    const item: DataItem = {
      name: second?.kind === "word" && !isClause(second.word) ? second : undefined,
      level,
      parent,
      children: [],
      start,
      end,
      entryEnd: end,
      values: [],
      mentions: [],
      usage: parent?.usage,
      file: this.file?.name,
      isShared: parent?.isShared ?? this.isLinkage,
      isGlobal: parent?.isGlobal ?? this.file?.isGlobal ?? false,
    };
    this.clauses(item, entry, parent ? parent.children.at(-1) : before);
    parent?.children.push(item);
    for (let group = parent; group; group = group.parent) group.end = end;
    if (level <= 49 || level === 77) this.open.push(item);
    if (level === CONDITION_NAME) this.mark("condition-name", entry[0] as Token);
    this.program.items.push(item);
  }

  private clauses(item: DataItem, entry: Token[], before: DataItem | undefined): void {
    const mention = (at: number): void => {
      if (isDataName(entry[at])) item.mentions.push(nameAt(entry, at).name);
    };
    for (let at = item.name ? 2 : 1; at < entry.length; at++) {
      const token = entry[at] as Token;
      const { word, kind } = token;
      if (kind === "picture") item.picture = token.written.toUpperCase();
      else if (/^(VALUES?|CONSTANT)$/.test(word)) {
        const start = at + 1;
        const isValue = (next: Token | undefined): boolean =>
          next !== undefined && next.kind !== "period" && (next.word === "IS" || !isClause(next.word));
        while (isValue(entry[at + 1])) at++;
        item.values = entry.slice(start, at + 1).filter((each) => !/^(IS|ARE|AS)$/.test(each.word));
        item.valueClause = { start: item.start + start, end: item.start + at + 1 };
      } else if (word === "REDEFINES") {
        // It must follow what it redefines, or another redefinition of that.
        item.redefines = before?.redefines ?? before;
        mention(at + 1);
        this.mark("redefines", token);
      } else if (word === "OCCURS") {
        item.occurs = Number(entry[entry[at + 2]?.word === "TO" ? at + 3 : at + 1]?.word) || undefined;
        this.mark("table", token);
      } else if (/^(RENAMES|THRU|THROUGH)$/.test(word)) mention(at + 1);
      else if (word === "DEPENDING") mention(at + (entry[at + 1]?.word === "ON" ? 2 : 1));
      else if (word === "GLOBAL") item.isGlobal = true;
      else if (word === "EXTERNAL") item.isShared = true;
      else if (USAGE.test(word)) {
        item.usage = word.replace("UTATIONAL", "").replace("PACKED-DECIMAL", "COMP-3");
        if (item.usage === "COMP-3") this.mark("packed-decimal", token);
      }
    }
  }
}
