import { repairCode, repairEnum } from "./bodies.ts";
import { type HeadContext, isOldStyle, readHead } from "./heads.ts";
import { QUALIFIERS } from "./keywords.ts";
import type { MaskedSource } from "./masked-source.ts";

export interface DeclarationRange {
  from: number;
  to: number;
  isMember: boolean;
}

/** Goes through a file's declarations, and hides from the parser the macros that it would stumble over. */
export class DeclarationRepairs {
  /** The declarations that hold no others, in order. */
  readonly extents: DeclarationRange[] = [];

  constructor(private readonly d: MaskedSource) {}

  all(from: number, end: number, className?: string): void {
    let start = from;
    for (let at = from; at < end; ) {
      const before = this.extents.length;
      at = Math.min(Math.max(at + 1, this.one(at, end, className)), end);
      // A `template <…>` goes with what follows it.
      if (at < end && !/^[;}:]$/.test(this.d.text(at - 1))) continue;
      if (this.extents.length === before) this.extents.push({ from: start, to: at, isMember: className !== undefined });
      start = at;
    }
  }

  private placeOf(end: number, className?: string): HeadContext {
    const { d } = this;
    return {
      end,
      className,
      onBody: (open, key, name) => (key === "enum" ? repairEnum(d, open) : this.all(open + 1, d.partner(open), name)),
    };
  }

  private code(open: number): number {
    repairCode(this.d, open, (at, end) => this.one(at, end));
    return this.d.after(open);
  }

  /** Gives where the next one starts. */
  private one(start: number, end: number, className?: string): number {
    const { d } = this;
    const other = this.notDeclaring(start, end, className);
    if (other !== undefined) return other;
    const { is, at } = readHead(d, start, this.placeOf(end, className));
    if (is === "macros") return at;
    // The grammar lacks a bit-field with no name.
    const isPadding = d.text(at) === ":" && (at === start + 1 || !d.isName(at - 1));
    if (is === "invocation" || isPadding) {
      const stop = d.find(/^;$/, at, end);
      d.hide(start, at);
      d.hide(at, Math.min(stop + 1, end), isPadding ? undefined : "invocation");
      return stop + 1;
    }
    if (is === "macro-function") {
      d.hide(start, at - 1);
      d.hide(at + 1, d.partner(at));
      return this.code(d.after(at));
    }
    return is === "function" ? this.fromParameters(at, end) : this.toEnd(at, end);
  }

  /** What stands among declarations and has no type and name. */
  private notDeclaring(at: number, end: number, className?: string): number | undefined {
    const { d } = this;
    const [text, next] = [d.text(at), d.text(at + 1)];
    if (text === ";" && /^[;{}]$/.test(d.text(at - 1)) && className !== undefined && d.text(at - 1) !== "}")
      d.hide(at, at + 1);
    if (text === ";" || text === "}") return at + 1;
    if (/^(public|protected|private)$/.test(text)) {
      if (d.text(at + 2) === ":") d.hide(at + 1, at + 2);
      return d.text(at + 2) === ":" ? at + 3 : at + 2;
    }
    if (className !== undefined && d.isName(at) && next === ":" && d.tokens[at + 2]?.kind !== "number") {
      d.hide(at, at + 2);
      return at + 2;
    }
    if (
      (text === "template" && next !== "<") ||
      (text === "extern" && next === "template") ||
      /^(export )?(module|import) [\w<":;]/.test(
        text === "export" ? `${text} ${next} ${d.text(at + 2)}` : d.isC ? "" : `${text} ${next}`,
      )
    ) {
      const stop = d.find(/^;$/, at, end) + 1;
      d.hide(at, Math.min(stop, end), "code");
      return stop;
    }
    if (text === "export") {
      d.hide(at, at + 1);
      return at + 1;
    }
    if (text === "template") return this.afterConstraint(this.templateParameters(at + 1));
    if (text === "extern" && d.tokens[at + 1]?.kind === "text" && d.text(at + 2) !== "{") return at + 2;
    if (
      text === "namespace" ||
      (text === "inline" && next === "namespace") ||
      (text === "extern" && d.tokens[at + 1]?.kind === "text")
    ) {
      const open = d.find(/^[{;]$/, at, end);
      if (d.text(open) !== "{") return open + 1;
      for (let step = at + 2; step < open; step++)
        if (d.isMacro(step) && d.text(step + 1) === "(") d.hide(step, d.after(step + 1), "annotation");
      this.all(open + 1, d.partner(open) < 0 ? end : d.partner(open));
      return d.partner(open) < 0 ? end : d.after(open);
    }
    if (text === "using" && next === "typename") d.hide(at + 1, at + 2);
    if (text === "using" && d.isName(at + 1) && d.isName(at + 2))
      d.hide(at + 2, d.find(/^[=;]$/, at, end), "annotation");
    return /^(using|static_assert|concept)$/.test(text) ? d.find(/^;$/, at, end) + 1 : undefined;
  }

  /** Hides the parameters that are macros, or that have no name and only decide whether the template applies. */
  private templateParameters(open: number): number {
    const { d } = this;
    const after = d.afterAngles(open);
    for (const [from, to] of d.itemsOf(open, true, after - 1)) {
      const before = d.text(d.find(/^=$/, from, to) - 1);
      const isCondition = d.find(/^=$/, from, to) < to && /^(\*|>|type|typename|class)$/.test(before);
      if (!isCondition && !(d.isName(from) && d.text(from + 1) === "(")) continue;
      d.hide(from, to, "code");
      d.respell(from, "x");
    }
    return Math.max(after, open + 1);
  }

  private afterConstraint(start: number): number {
    const { d } = this;
    let at = start;
    while (/^(requires|&&|\|\|)$/.test(d.text(at)) && (at > start || d.text(at) === "requires")) {
      do at = d.afterAngles(d.after(at + 1));
      while (d.text(at) === "::");
    }
    d.hide(start, at, "annotation");
    return at;
  }

  private parameters(open: number): void {
    const { d } = this;
    for (const [from, end] of d.itemsOf(open, !d.isC)) this.parameter(from, end);
  }

  private parameter(from: number, end: number): void {
    const { d } = this;
    const { is, at } = readHead(d, from, { ...this.placeOf(end), isParameter: true });
    // The grammar lacks `= {}`, and wants a name before a default argument.
    const value = d.find(/^=$/, at, end) + 1;
    if (value < end && d.text(value) === "{") {
      d.hide(value, end, "code");
      d.respell(value, "0");
    }
    if (d.text(at) === "=" && /^[*&]/.test(d.text(at - 1))) d.append(at - 1, "x");
    if (is === "other" && d.text(at) === "(" && d.text(d.after(at)) === "(") this.parameters(d.after(at));
  }

  /** Rewrites `f(a, b) int a; char *b; {` as `f(int a, char *b) {`. */
  private modernise(open: number, body: number): void {
    const { d } = this;
    let from = d.after(open);
    d.hide(open + 1, from);
    while (from < body) {
      const stop = d.find(/^;$/, from, body);
      this.parameter(from, d.find(/^,$/, from, stop));
      // In `int a, *b;` the second has no type of its own, and is read as one.
      for (let at = d.find(/^,$/, from, stop); at < stop; at = d.find(/^,$/, at + 1, stop))
        d.hide(at + 1, d.find(/^[^*]/, at + 1, stop));
      d.respell(stop, stop + 1 === body ? ")" : ",");
      from = stop + 1;
    }
  }

  private fromParameters(open: number, end: number): number {
    const { d } = this;
    const oldBody = d.isC ? isOldStyle(d, open, end) : undefined;
    if (oldBody) {
      this.modernise(open, oldBody);
      return this.code(oldBody);
    }
    this.parameters(open);
    let at = d.after(open);
    while (at < end && (d.isHidden(at) || d.isName(at) || (QUALIFIERS.has(d.text(at)) && d.text(at) !== "requires"))) {
      const to = d.text(at + 1) === "(" ? d.after(at + 1) : at + 1;
      if (!d.isHidden(at) && !QUALIFIERS.has(d.text(at))) d.hide(at, to, "annotation");
      at = to;
    }
    if (/^(->|requires)$/.test(d.text(at))) {
      const stop = d.find(/^[{;=]$/, at, end);
      d.hide(d.find(/^requires$/, at, stop), stop, "annotation");
      at = stop;
    }
    // Outside its class, the grammar takes `= default` for an assignment.
    if (d.text(at) === "=" && d.text(at + 1) === "default") {
      for (const [step, mark] of ["{", "}", ""].entries()) d.respell(at + step, mark);
      return at + 3;
    }
    // A member's initialiser may be in braces too, but then follows its name.
    if (d.text(at) === ":")
      while (at < end && d.text(at) !== ";" && !(d.text(at) === "{" && /^([)}]|\.\.\.)$/.test(d.text(at - 1))))
        at = /^[({]$/.test(d.text(at)) ? this.code(at) : at + 1;
    if (d.text(at) !== "{") return this.toEnd(at, end);
    at = this.code(at);
    while (d.text(at) === "catch") at = this.code(d.after(at + 1));
    return at;
  }

  /** The rest of a declaration of variables or types. */
  private toEnd(start: number, end: number): number {
    const { d } = this;
    let [at, isValue] = [start, false];
    while (at < end && d.text(at) !== ";") {
      const text = d.text(at);
      isValue = text === "=" || text === ":" || (isValue && text !== ",");
      if (!isValue && d.isMacro(at) && /^[)\]]$/.test(d.text(at - 1))) {
        const to = d.text(at + 1) === "(" ? d.after(at + 1) : at + 1;
        const wrapsParameters =
          d.text(at + 2) === "(" &&
          d.text(at - 1) === ")" &&
          d.partner(at + 2) === to - 2 &&
          d.text(d.partner(at - 1) + 1) === "*";
        if (wrapsParameters) d.unwrap(at);
        else d.hide(at, to, "annotation");
        at = wrapsParameters ? at + 2 : to;
      } else if (text === "(" && !isValue) {
        if (d.text(at - 1) === ")" || d.isHidden(at - 1)) this.parameters(at);
        at = d.after(at);
        // A function whose name is in brackets, or that returns a pointer to another.
        if (d.text(at) === "{") return this.code(at);
      } else if (isValue && text === "=") {
        const stop = d.find(/^;$/, at, end);
        repairCode(d, at, (from, to) => this.one(from, to), stop);
        at = stop;
      } else at = text === "{" ? this.code(at) : d.after(at);
    }
    return at + 1;
  }
}
