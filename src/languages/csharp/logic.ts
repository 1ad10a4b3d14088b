// The conditions of `#if` and of MSBuild have one shape, and may both rest on what is not known.

/** Nothing where it is not known. */
export type Truth = boolean | undefined;

export type Formula =
  { is: "atom"; text: string } | { is: "not"; of: Formula } | { is: "and" | "or" | "equal"; of: Formula[] };

const TOKEN = /\s*('[^']*'|&&|\|\||[=!]=|[!()]|[^\s()!=&|']+|\S)/gy;

/** No real condition is longer, and the parser recurses. */
const MOST_TOKENS = 400;

/** Nothing for a text that is no condition. */
export function parseFormula(text: string): Formula | undefined {
  const tokens = [...text.matchAll(TOKEN)].map(([, token = ""]) => token).reverse();
  if (tokens.length > MOST_TOKENS) return undefined;
  let isSound = true;
  const takes = (...words: string[]): boolean =>
    words.includes(tokens.at(-1)?.toLowerCase() ?? "") && tokens.pop() !== undefined;
  const series = (is: "and" | "or", sign: string, part: () => Formula): Formula => {
    const of = [part()];
    while (takes(is, sign)) of.push(part());
    return of.length > 1 ? { is, of } : (of[0] as Formula);
  };
  const whole = (): Formula => series("or", "||", () => series("and", "&&", comparison));
  function comparison(): Formula {
    const left = operand();
    if (takes("==")) return { is: "equal", of: [left, operand()] };
    return takes("!=") ? { is: "not", of: { is: "equal", of: [left, operand()] } } : left;
  }
  function operand(): Formula {
    if (takes("!")) return { is: "not", of: operand() };
    if (!takes("(")) return { is: "atom", text: tokens.pop() ?? "" };
    const inner = whole();
    isSound &&= takes(")");
    return inner;
  }
  const formula = whole();
  return isSound && tokens.length === 0 ? formula : undefined;
}

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

export const all = (truths: Truth[]): Truth =>
  truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;

/** `valueOf` gives what an atom stands for, with `true` and `false` for the truths. */
export function truthOf(formula: Formula | undefined, valueAt: (atom: string) => string | undefined): Truth {
  const inner = (part: Formula): Truth => truthOf(part, valueAt);
  const text = (part: Formula): string | undefined =>
    part.is === "atom" ? valueAt(part.text) : inner(part)?.toString();
  switch (formula?.is) {
    case "atom":
      return text(formula) === "true" || (text(formula) === "false" ? false : undefined);
    case "not":
      return not(inner(formula.of));
    case "and":
      return all(formula.of.map(inner));
    case "or":
      return not(all(formula.of.map((part) => not(inner(part)))));
    case "equal": {
      const [left, right] = formula.of.map(text);
      return left === undefined || right === undefined ? undefined : left === right;
    }
    default:
      return undefined;
  }
}

const SIGNS = { and: "&&", or: "||", equal: "==" };

const spelt = (formula: Formula): string =>
  formula.is === "atom"
    ? formula.text
    : formula.is === "not"
      ? `!${spelt(formula.of)}`
      : `(${formula.of.map(spelt).join(SIGNS[formula.is])})`;

/** All that must hold for a formula to have a truth, each in one spelling. */
export function termsOf(formula: Formula, truth = true): string[] {
  if (formula.is === "not") return termsOf(formula.of, !truth);
  if (formula.is === (truth ? "and" : "or")) return formula.of.flatMap((part) => termsOf(part, truth));
  return [truth ? spelt(formula) : `!${spelt(formula)}`];
}
