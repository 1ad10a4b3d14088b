import { append, memoize } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import { CONDITION_NAME } from "../syntax/data.ts";
import type { CobolProcedure, CobolProgram, DataItem, DataOperand, StatementAction } from "../syntax/tree.ts";
import { textOf } from "../text/tokens.ts";
import type { Names } from "./names.ts";
import { Storage } from "./storage.ts";

export interface HeldTexts {
  texts: string[];
  /** It may also hold what only the running program knows. */
  isOpen: boolean;
}

/** What a statement puts in an item. */
type Source = { text: string } | { item: DataItem } | "nothing" | "unknown";

const SOURCES = new Limit(500, "values that may reach one data item", "a call through it may have further targets");

/** The names of programs, files and queues that data items hold. */
export class Values {
  private readonly storage = new Storage();
  private readonly sources = new Map<DataItem, Source[]>();
  /** For an operand that a `MOVE` has surely just filled. */
  private readonly latest = new Map<DataOperand, Source[]>();

  constructor(
    programs: CobolProgram[],
    private readonly names: Names,
  ) {
    for (const program of programs) for (const procedure of program.procedures) this.follow(program, procedure);
  }

  private sourcesOf(
    program: CobolProgram,
    { from, access }: Extract<StatementAction, { is: "data" }>,
    target: DataItem,
  ): Source[] {
    if (target.level === CONDITION_NAME)
      return target.values[0]?.kind === "literal" ? [{ text: textOf(target.values[0]) }] : ["nothing"];
    if (!from || access === "passes") return ["unknown"];
    if (from === "constant" || from.token.kind === "number") return ["nothing"];
    if (from.token.kind === "literal") return [{ text: textOf(from.token) }];
    const items = from.isPart ? [] : this.names.items(program, from);
    return items.length > 0 ? items.map((item) => ({ item })) : ["unknown"];
  }

  private follow(program: CobolProgram, { actions }: CobolProcedure): void {
    const recent = new Map<DataItem, { sources: Source[]; block: { isOpen: boolean } }>();
    const blocks = [{ isOpen: true }];
    for (const action of actions) {
      if (action.is === "close" || action.is === "branch") (blocks.pop() as { isOpen: boolean }).isOpen = false;
      if (action.is === "open" || action.is === "branch") blocks.push({ isOpen: true });
      if (/^(perform|entry|next sentence)$/.test(action.is) || (action.is === "open" && action.loops)) recent.clear();
      if (action.is === "call" || action.is === "resource") {
        const known = recent.get(this.names.items(program, action.operand)[0] as DataItem);
        if (known?.block.isOpen) this.latest.set(action.operand, known.sources);
      }
      if (action.is !== "data" || (action.access !== "sets" && action.access !== "passes")) continue;
      for (const named of this.names.items(program, action.name)) {
        const item = (named.level === CONDITION_NAME && named.parent) || named;
        const sources = this.sourcesOf(program, action, named);
        for (const source of sources) append(this.sources, item, source);
        // One element of a table says nothing of the others.
        if (!item.occurs && !item.parent?.occurs)
          recent.set(item, { sources, block: blocks.at(-1) as { isOpen: boolean } });
      }
    }
  }

  private readonly isOverwritten = memoize(
    (group: DataItem) => this.sources.get(group)?.some((each) => each !== "nothing") ?? false,
  );

  private isFilledWithItsRecord(item: DataItem): boolean {
    for (let group = item.parent; group; group = group.parent) if (this.isOverwritten(group)) return true;
    return item.isShared || item.file !== undefined;
  }

  private gather(first: Source[]): HeldTexts {
    const [texts, seen, waiting] = [new Set<string>(), new Set<DataItem>(), [...first]];
    let isOpen = false;
    for (const [count, source] of waiting.entries()) {
      if (SOURCES.isPassedBy(count + texts.size))
        return { texts: [...texts].filter(Boolean).slice(0, SOURCES.most), isOpen: true };
      if (typeof source === "string") isOpen ||= source === "unknown";
      else if ("text" in source) texts.add(source.text);
      else if (!seen.has(source.item)) {
        seen.add(source.item);
        isOpen ||= this.isFilledWithItsRecord(source.item);
        for (const text of this.storage.initialTexts(source.item)) texts.add(text);
        for (const each of this.sources.get(source.item)?.slice(0, SOURCES.most + 1) ?? []) waiting.push(each);
      }
    }
    texts.delete("");
    return { texts: SOURCES.cut([...texts]), isOpen: isOpen || texts.size === 0 };
  }

  private readonly heldBy = memoize((item: DataItem) => this.gather([{ item }]));

  of(program: CobolProgram, operand: DataOperand): HeldTexts {
    if (operand.token.kind === "literal") return { texts: [textOf(operand.token)], isOpen: false };
    const [item, rival] = operand.isPart ? [] : this.names.items(program, operand);
    const latest = this.latest.get(operand);
    if (!item || rival) return { texts: [], isOpen: true };
    return latest ? this.gather(latest) : this.heldBy(item);
  }
}
