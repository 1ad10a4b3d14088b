import type { MaskedSource } from "./masked-source.ts";

// The names in a declaration's head, and which of them are macros.

/** A name with its qualifiers and template arguments, or a macro with its arguments. */
export interface HeadPart {
  from: number;
  to: number;
  isMacro: boolean;
  hasArguments?: boolean;
  /** It follows a type or a `*`, and so is no type itself. */
  isLate: boolean;
}

/** Matches the usual names of macros for linkage, calling conventions and attributes. */
export const ANNOTATING =
  /API|EXPORT|IMPORT|EXTERN|INLINE|CALL|DECL|PUBLIC|PRIVATE|LOCAL|STATIC|ATTR|UNUSED|DEPRECATED|NORETURN|CONST|NODISCARD|VISIB|HIDDEN|INTERNAL|RESTRICT|^(IN|OUT|FAR|NEAR|OPTIONAL|PASCAL)$|^_[A-Z]\w*_$|^__(?!u?int|[us]\d|[lb]e\d)/;

export function afterName(d: MaskedSource, from: number): number {
  for (let at = from; ; ) {
    if (d.text(at) === "::") at += d.text(at + 1) === "template" ? 2 : 1;
    if (d.text(at) === "~") at++;
    if (d.text(at) === "operator") {
      for (at += d.text(at + 1) === "(" ? 3 : 2; at < from + 40 && d.text(at) !== "(" && d.text(at) !== ";"; ) at++;
      return at;
    }
    if (!d.isWord(at)) return Math.max(at, from + 1);
    at = d.isC ? at + 1 : d.afterAngles(at + 1);
    if (d.text(at) !== "::") return at;
  }
}

export const hideAll = (d: MaskedSource, parts: HeadPart[], role: "annotation" | "invocation" = "annotation"): void => {
  for (const { from, to, hasArguments } of parts) {
    const opensScope = /NAMESPACE|_NS(_|$)/i.test(d.text(from));
    const standsAlone = (hasArguments || d.isMacro(from)) && d.startsLine(to) && !ANNOTATING.test(d.text(from));
    d.hide(from, to, opensScope || standsAlone ? "invocation" : role);
  }
};

/** Keeps the part that is likeliest to be the type, and hides the rest. */
export function keepType(d: MaskedSource, parts: HeadPart[], hasType: boolean, isFunction: boolean): void {
  const early = hasType ? [] : parts.filter(({ isLate }) => !isLate);
  const isPlain = (part: HeadPart): boolean => !part.hasArguments && !ANNOTATING.test(d.text(part.from));
  const type =
    early.findLast((part) => !part.isMacro && !part.hasArguments) ??
    early.findLast(isPlain) ??
    early.findLast(({ hasArguments }) => hasArguments) ??
    early.at(-1);
  hideAll(
    d,
    parts.filter((part) => part !== type),
  );
  if (!type?.hasArguments) return;
  // `API(int) f()` wraps the type, while `LIST_OF(int) *f()` makes one.
  const inner = d.tokens.slice(type.from + 2, type.to - 1);
  const wraps =
    isFunction &&
    d.isWord(type.to) &&
    inner[0]?.kind === "word" &&
    inner.every(({ kind, text }) => kind === "word" || /^(\*|&|::)$/.test(text));
  if (wraps) d.unwrap(type.from);
  else d.hide(type.from + 1, type.to, "code");
}

/** The part that is a variable's name: the last, unless macros follow it. */
function nameAmong(d: MaskedSource, parts: HeadPart[], hasType: boolean): HeadPart | undefined {
  const last = parts.findLast(({ hasArguments }) => !hasArguments);
  const position = parts.findLastIndex(({ isMacro, hasArguments }) => !isMacro && !hasArguments);
  const plain = parts[position];
  if (!plain || plain === last) return last;
  const [before, after] = [parts.slice(0, position), parts.slice(position + 1)];
  const annotates = ({ from }: HeadPart): boolean => ANNOTATING.test(d.text(from));
  if (after.some(({ isLate }) => isLate !== plain.isLate)) return last;
  if (hasType || before.some(({ isMacro }) => !isMacro)) return plain;
  // `DWORD count UNUSED` and `API size_t LIMIT` have the same shape, so only the look of the names tells which is the
  // macro.
  return !before.every(annotates) && after.every((part) => part.hasArguments || annotates(part)) ? plain : last;
}

/** Keeps a variable's type and name, and hides the rest. */
export function keepTypeAndName(d: MaskedSource, parts: HeadPart[], hasType: boolean): void {
  const name = nameAmong(d, parts, hasType);
  const position = name ? parts.indexOf(name) : parts.length;
  hideAll(d, parts.slice(position + 1));
  keepType(d, parts.slice(0, position), hasType, false);
}
