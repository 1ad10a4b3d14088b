import { ATTRIBUTES, CPP_ONLY, IGNORED, KEYWORDS, looksLikeMacro } from "./keywords.ts";
import type { Token } from "./tokens.ts";

/**
 * Tokens that the parser is not shown, in which names are still looked for. An `invocation` is a macro that stands
 * where declarations do, and may make some. An `annotation` is part of the declaration around it.
 */
export interface SkippedTokens {
  tokens: Token[];
  role: "invocation" | "annotation" | "condition" | "code";
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Template arguments are seldom longer, and a `<` that compares would otherwise be followed to the end of the file. */
const LONGEST_ARGUMENTS = 400;

function partnersOf(tokens: Token[]): Int32Array {
  const partners = new Int32Array(tokens.length).fill(-1);
  const open: number[] = [];
  for (const [index, { kind, text }] of tokens.entries()) {
    if (kind !== "mark") continue;
    if (CLOSERS[text]) open.push(index);
    else if (text === ")" || text === "]" || text === "}") {
      // A brace closes all brackets inside it, so a stray round bracket spoils only its own block.
      while (text === "}" && open.length > 0 && tokens[open.at(-1) as number]?.text !== "{") open.pop();
      const opener = open.at(-1);
      if (opener === undefined || CLOSERS[(tokens[opener] as Token).text] !== text) continue;
      open.pop();
      [partners[opener], partners[index]] = [index, opener];
    }
  }
  return partners;
}

/** Leaves out attributes and inline assembly, and respells what the grammar knows by another name. */
function withoutExtensions(tokens: Token[], isC: boolean, skipped: SkippedTokens[]): Token[] {
  const partners = partnersOf(tokens);
  const kept: Token[] = [];
  const afterGroup = (at: number): number =>
    /^[({]$/.test(tokens[at]?.text ?? "") ? Math.max(at, partners[at] as number) + 1 : at;
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] as Token;
    const { text } = token;
    const next = tokens[at + 1]?.text;
    let end = at;
    if (text === "[" && next === "[" && partners[at] === (partners[at + 1] as number) + 1)
      end = (partners[at] as number) + 1;
    // C has no templates, so its `a < b > (c)` must not be read as one.
    else if (text === "<" && isC) kept.push({ ...token, text: ">" });
    else if (token.kind !== "word") kept.push(token);
    else if (ATTRIBUTES.has(text)) end = afterGroup(at + 1);
    else if (IGNORED.test(text) || (isC && text === "restrict") || (text === "_Atomic" && next !== "(")) end = at + 1;
    else if (/^(__)?asm(__)?$/.test(text)) {
      for (end = at + 1; /^(__)?(volatile|goto|inline)(__)?$/.test(tokens[end]?.text ?? ""); ) end++;
      end = afterGroup(end);
    } else if (/^((__)?typeof(__)?|_Atomic)$/.test(text) && next === "(") {
      kept.push({ ...token, text: "auto" });
      [at, end] = [at + 1, afterGroup(at + 1)];
    } else if (text === "__try" || text === "__finally") end = at + 1;
    else if (text === "__except") kept.push({ ...token, text: "if" });
    else if (text === "_Static_assert") kept.push({ ...token, text: "static_assert" });
    else
      kept.push((isC && CPP_ONLY.has(text)) || text === "offsetof" ? { ...token, text: `x${text.slice(1)}` } : token);
    if (end > at) skipped.push({ tokens: tokens.slice(at, end), role: "annotation" });
    at = Math.max(end, at + 1);
  }
  return kept;
}

/** A file's code on its way to the parser. Every edit keeps the offsets, so names are still read from the source. */
export class MaskedSource {
  readonly skipped: SkippedTokens[] = [];
  readonly tokens: Token[];
  private readonly partners: Int32Array;
  private readonly spellings = new Map<number, string>();

  constructor(
    tokens: Token[],
    private readonly source: string,
    readonly isC: boolean,
  ) {
    this.tokens = withoutExtensions(tokens, isC, this.skipped);
    this.partners = partnersOf(this.tokens);
    // The grammar lacks `decltype(a, b)`.
    for (const [at, { text }] of this.tokens.entries()) {
      if (text !== "decltype" || this.itemsOf(at + 1).length < 2) continue;
      this.hide(at + 2, this.partner(at + 1), "code");
      this.respell(at + 2, "0");
    }
  }

  text(at: number): string {
    return this.tokens[at]?.text ?? "";
  }

  isWord(at: number): boolean {
    return this.tokens[at]?.kind === "word";
  }

  /** A word that is no keyword. */
  isName(at: number): boolean {
    return this.isWord(at) && !KEYWORDS.has(this.text(at));
  }

  isMacro(at: number): boolean {
    return this.isName(at) && looksLikeMacro(this.text(at));
  }

  isHidden(at: number): boolean {
    return this.spellings.get(at) === "";
  }

  startsLine(at: number): boolean {
    return this.source.slice(this.tokens[at - 1]?.end, this.tokens[at]?.start).includes("\n");
  }

  /** The other bracket of a pair, or -1. */
  partner(at: number): number {
    return this.partners[at] ?? -1;
  }

  /** The index after a token, or after its closing bracket if it opens one. */
  after(at: number): number {
    return Math.max(at, this.partner(at)) + 1;
  }

  /** The index after the template arguments that open here, or the same index if none do. */
  afterAngles(open: number): number {
    if (this.text(open) !== "<") return open;
    for (
      let [at, depth] = [open, 0];
      at < Math.min(open + LONGEST_ARGUMENTS, this.tokens.length);
      at = this.after(at)
    ) {
      const text = this.text(at);
      if (text === ";" || text === ")" || text === "}") break;
      if (text === "<") depth++;
      else if (text === ">" && --depth === 0) return at + 1;
    }
    return open;
  }

  /** The first of some tokens, outside any brackets that open on the way; or else `to`. */
  find(wanted: RegExp, from: number, to: number): number {
    let at = from;
    while (at < to && !wanted.test(this.text(at))) at = this.after(at);
    return Math.min(at, to);
  }

  /** What stands between the commas of a pair of brackets. */
  itemsOf(open: number, countsAngles = false, close = this.partner(open)): [from: number, to: number][] {
    const items: [number, number][] = [];
    let from = open + 1;
    for (
      let at = from;
      at < close;
      at = countsAngles ? Math.max(this.after(at), this.afterAngles(at)) : this.after(at)
    ) {
      if (this.text(at) !== ",") continue;
      items.push([from, at]);
      from = at + 1;
    }
    if (from < close || items.length > 0) items.push([from, close]);
    return items;
  }

  /** The new spelling may be no longer than the room up to the next token that is shown. */
  respell(at: number, text: string): void {
    this.spellings.set(at, text);
  }

  /** With no role, the names in it are not looked at either. */
  hide(from: number, to: number, role?: SkippedTokens["role"]): void {
    if (from >= to) return;
    for (let at = from; at < to; at++) this.spellings.set(at, "");
    if (role) this.skipped.push({ tokens: this.tokens.slice(from, to), role });
  }

  /** Hides a macro and its brackets, and leaves its argument. */
  unwrap(macro: number): void {
    const close = this.partner(macro + 1);
    this.hide(macro, macro + 2, "annotation");
    this.hide(close, close + 1);
  }

  /** Puts a mark after a token, and says whether there was room. */
  append(at: number, mark: string): boolean {
    const hasRoom = (this.tokens[at]?.end ?? Infinity) < (this.tokens[at + 1]?.start ?? this.source.length);
    if (hasRoom) this.respell(at, this.text(at) + mark);
    return hasRoom;
  }

  /** What the parser is given: of all the tokens, at their offsets in the file, or of some. */
  spell(from = 0, to = this.tokens.length): string {
    const pieces: string[] = [];
    let length = from > 0 ? (this.tokens[from]?.start ?? 0) : 0;
    for (let at = from; at < to; at++) {
      const { kind, text, start } = this.tokens[at] as Token;
      const spelling = this.spellings.get(at) ?? (kind === "word" || kind === "mark" ? text : standIn(kind, text));
      if (!spelling) continue;
      if (start > length) pieces.push(" ".repeat(start - length));
      pieces.push(spelling);
      length = Math.max(start, length) + spelling.length;
    }
    return pieces.join("");
  }
}

/** A minimal literal of the same kind. The parser needs no more, since the value is read from the source. */
const standIn = (kind: Token["kind"], text: string): string =>
  kind === "number" || text.length < 2 ? "0".repeat(text.length) : `"${"_".repeat(text.length - 2)}"`;
