import type { Span } from "../../shared/facts-builder.ts";
import type { Directive, Scanned, Token } from "./tokens.ts";

/** The text from one of `#if`, `#elif` and `#else` to the next, or to `#endif`. */
interface Branch extends Span {
  /** The conditions of this branch, without those of the groups around it. */
  terms: string[];
  /** No build has it. */
  isDead: boolean;
  /** Its tokens of code. */
  from: number;
  to: number;
}

interface Group {
  branches: Branch[];
  /** The terms that hold once no branch so far was taken. Absent after one that always is. */
  otherwise?: string[];
}

export interface Conditions {
  /** The stretches that only some builds have, in order and apart. */
  runs: (Span & { terms: string[] })[];
  dead: Span[];
  /** The tokens of the branches that cannot be read beside the first of their group. */
  setAside: Token[][];
  /** The code to parse. */
  kept: Token[];
  /** The `#define` of each include guard. */
  guards: Set<Directive>;
  isGuarded: boolean;
  /** Directives that open or close nothing. */
  unmatched: number[];
}

/** Conditions nest no deeper in real code, and each level copies the terms of those above. */
const MOST_TERMS = 32;

const negated = (term: string): string => (term.startsWith("!") ? term.slice(1) : `!${term}`);

/**
 * Normalises a condition's spelling. Only a whole condition is negated, so that two terms are opposite only if they
 * are.
 */
function termOf({ name, tokens }: Directive): string {
  const written = tokens.map(({ text }) => text).join(" ");
  if (name.endsWith("def")) return `${name.endsWith("ndef") ? "!" : ""}defined ${written}`;
  const [, not = "", plain] =
    /^(! )?((?:defined )?\w+)$/.exec(written.replace(/defined \( (\w+) \)/g, "defined $1")) ?? [];
  return plain ? not.trim() + plain : `(${written})`;
}

function truthOf(term: string, isPlainC: boolean): boolean | undefined {
  const [, not, name] = /^(!?)(?:defined )?(0|1|__cplusplus)$/.exec(term) ?? [];
  if (!name) return undefined;
  return (name === "1" || (name === "__cplusplus" && !isPlainC)) !== Boolean(not);
}

/** `#ifndef A_H` and `#define A_H`, with more in the group than that. */
function isGuard([test, define, next]: (Directive | undefined)[]): boolean {
  if (!test || define?.name !== "define" || define.position !== test.position) return false;
  const [name, value, ...more] = define.tokens.map(({ text }) => text);
  const holdsMore = next?.name !== "endif" || next.position > define.position || test.position === 0;
  return (
    termOf(test) === `!defined ${name}` &&
    holdsMore &&
    more.length === 0 &&
    (value === undefined || (value === "1" && next?.name !== "endif") || value === name)
  );
}

/** Whether the code of all the branches can stand in a row: each is whole statements, declarations or items. */
function readsInRow(code: Token[], branches: Branch[], balance: Int32Array): boolean {
  const filled = branches.filter(({ from, to }) => from < to);
  if (filled.length < 2) return true;
  if (/^(else|catch)$/.test(code[branches.at(-1)?.to ?? 0]?.text ?? "")) return false;
  const before = code[(branches[0]?.from ?? 0) - 1]?.text ?? ";";
  return filled.every(({ from, to }) => {
    const last = code[to - 1]?.text ?? "";
    const ends = last === "," ? /^[,{]$/.test(before) && code[from]?.text !== ":" : /^[;}]$/.test(last);
    return (
      ends &&
      balance[from] === balance[to] &&
      !/^(else|[})\]{])$/.test(code[from]?.text ?? "") &&
      !/^([=(]|return|do)$/.test(before)
    );
  });
}

/** How many brackets are open before each token. */
function balanceOf(code: Token[]): Int32Array {
  const balance = new Int32Array(code.length + 1);
  for (const [index, { kind, text }] of code.entries())
    balance[index + 1] =
      (balance[index] as number) + (kind !== "mark" ? 0 : "({[".includes(text) ? 1 : ")}]".includes(text) ? -1 : 0);
  return balance;
}

function groupsOf({ code, directives }: Scanned, isPlainC: boolean, end: number, conditions: Conditions): Group[] {
  const [groups, open]: [Group[], Group[]] = [[], []];
  for (const [index, directive] of directives.entries()) {
    const { name, position, start } = directive;
    if (!/^((el)?if(n?def)?|else|endif)$/.test(name)) continue;
    if (name.startsWith("if")) groups.push(open[open.push({ branches: [], otherwise: [] }) - 1] as Group);
    const group = open.at(-1);
    if (!group) {
      conditions.unmatched.push(start);
      continue;
    }
    Object.assign(group.branches.at(-1) ?? {}, { end: start, to: position });
    if (name === "endif") {
      open.pop();
      continue;
    }
    const guards = name.startsWith("if") && isGuard(directives.slice(index, index + 3));
    if (guards) conditions.guards.add(directives[index + 1] as Directive);
    conditions.isGuarded ||= guards && open.length === 1;
    const term = name === "else" || guards ? "1" : termOf(directive);
    const truth = truthOf(term, isPlainC);
    const { otherwise } = group;
    const terms = [...(otherwise ?? []), ...(truth === undefined ? [term] : [])];
    group.branches.push({
      terms,
      isDead: !otherwise || truth === false,
      start: directive.end,
      end,
      from: position,
      to: code.length,
    });
    if (truth === true) group.otherwise = undefined;
    else if (truth === undefined && otherwise) group.otherwise = [...otherwise, negated(term)].slice(-MOST_TERMS);
  }
  conditions.unmatched.push(...open.map(({ branches }) => branches[0]?.start ?? 0));
  return groups;
}

/** Flattens nested branches to stretches that each have all the terms around them. */
function runsOf(branches: Branch[]): Conditions["runs"] {
  const runs: Conditions["runs"] = [];
  const open: Pick<Branch, "end" | "terms">[] = [];
  let done = 0;
  const advance = (to: number): void => {
    for (let inner = open.at(-1); inner && done < to; inner = open.at(-1)) {
      const end = Math.min(inner.end, to);
      if (end > done) runs.push({ start: done, end, terms: inner.terms });
      done = Math.max(done, end);
      if (inner.end <= to) open.pop();
    }
    done = to;
  };
  for (const { start, end, terms } of branches.toSorted((a, b) => a.start - b.start)) {
    advance(start);
    open.push({ end, terms: [...(open.at(-1)?.terms ?? []), ...terms].slice(-MOST_TERMS) });
  }
  advance(Infinity);
  return runs;
}

/**
 * Reads `#if` and its kin without knowing any build. Every branch that some build may have is parsed, where the
 * branches make sense in a row. Elsewhere, as with two heads for one body, only the first is.
 */
export function readConditions(scanned: Scanned, isPlainC: boolean, isHeader: boolean, end: number): Conditions {
  const { code, directives } = scanned;
  const isGuarded = directives.some(({ name, tokens }) => name === "pragma" && tokens[0]?.text === "once");
  const conditions: Conditions = {
    runs: [],
    dead: [],
    setAside: [],
    kept: [],
    guards: new Set(),
    isGuarded,
    unmatched: [],
  };
  const groups = groupsOf(scanned, isPlainC, end, conditions);
  const balance = balanceOf(code);
  const left: Branch[] = [];
  const conditional: Branch[] = [];
  for (const { branches } of groups) {
    const live = branches.filter(({ isDead }) => !isDead);
    const first = live.find(({ from, to }) => from < to);
    const inRow = readsInRow(code, live, balance);
    for (const branch of branches) {
      if (branch.isDead || (!inRow && branch !== first)) left.push(branch);
      // A source file that is mostly under one condition is like one that only some builds list.
      const isWholeFile =
        !isHeader &&
        2 * (branch.to - branch.from) > code.length &&
        branch.from === 0 &&
        branches.every((other) => other === branch || 8 * (other.to - other.from) < code.length);
      if (!branch.isDead && branch.terms.length > 0 && !isWholeFile) conditional.push(branch);
    }
  }
  let done = 0;
  for (const branch of left.sort((a, b) => a.start - b.start)) {
    if (branch.isDead && branch.start >= (conditions.dead.at(-1)?.end ?? 0)) conditions.dead.push(branch);
    if (branch.from < done) continue;
    for (; done < branch.from; done++) conditions.kept.push(code[done] as Token);
    if (!branch.isDead && branch.from < branch.to) conditions.setAside.push(code.slice(branch.from, branch.to));
    done = branch.to;
  }
  for (; done < code.length; done++) conditions.kept.push(code[done] as Token);
  conditions.runs = runsOf(conditional);
  return conditions;
}
