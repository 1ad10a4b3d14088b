/** Something wrong with a text. `cause` is a sentence without its end, and quotes nothing. */
export interface SyntaxProblem {
  cause: string;
  offset: number;
}

/** Finds the first flaw of a format that is read by patterns, which would pass over it. */
export type SyntaxCheck = (text: string) => SyntaxProblem | undefined;

export const unclosed = (opening: string, offset: number): SyntaxProblem => ({
  cause: `A ${opening === "/*" ? "comment" : "([{".includes(opening) ? "bracket" : "quote"} is never closed`,
  offset,
});

/** Strings of one line, with backslash escapes. */
export const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/;
export const SINGLE_QUOTED = /'[^'\\\n]*(?:\\.[^'\\\n]*)*'/;

/** `whole` matches strings, comments and all else to pass over. `marks` matches the brackets, and what opens the former. */
export function closesAll(whole: RegExp[], marks: RegExp): SyntaxCheck {
  const tokens = new RegExp(`${whole.map(({ source }) => source).join("|")}|(?<mark>${marks.source})`, "gm");
  return (text) => {
    const open: [bracket: string, offset: number][] = [];
    for (const { groups: { mark } = {}, index } of text.matchAll(tokens)) {
      if (!mark) continue;
      if ("([{".includes(mark)) open.push([mark, index]);
      else if (!")]}".includes(mark)) return unclosed(mark, index);
      else {
        const last = open.pop();
        if (!last) return { cause: "A bracket closes nothing", offset: index };
        if (!/\(\)|\[\]|\{\}/.test(last[0] + mark)) return unclosed(...last);
      }
    }
    return open[0] && unclosed(...open[0]);
  };
}

/**
 * For a manifest that is a program: only the lines that start with `statement` are checked, since facts come from
 * those, and the quotes of the rest take the whole language's grammar.
 */
export const closesQuotesAfter = (statement: RegExp, comment: RegExp): SyntaxCheck =>
  closesAll([new RegExp(`^(?![ \\t]*(?:${statement.source})).+`), comment, DOUBLE_QUOTED, SINGLE_QUOTED], /["']/);
