import { closesAll, DOUBLE_QUOTED, type SyntaxCheck, type SyntaxProblem } from "../../model/syntax-checks.ts";

const checkClosed = closesAll([/\/\/.*/, DOUBLE_QUOTED, /`[^`\n]*`/], /["`()]/);

/** Any word may start a directive, since Go keeps adding them. */
function strayLine(text: string): SyntaxProblem | undefined {
  let [block, offset] = ["", 0];
  for (const written of text.split("\n")) {
    const words: string[] = written.replace(/\/\/.*/, "").match(/[()]|[^\s()]+/g) ?? [];
    const [verb = "", ...rest] = block ? [block, ...words] : words;
    if (words.includes("(") || words.includes(")")) block = words.at(-1) === "(" ? verb : "";
    else if (words.length > 0 && (!/^[a-z]+$/.test(verb) || rest.length < (verb === "require" ? 2 : 1)))
      return { cause: "A line is not a whole directive", offset };
    offset += written.length + 1;
  }
  return undefined;
}

export const checkSyntax: SyntaxCheck = (text) => checkClosed(text) ?? strayLine(text);

/** An empty `go.mod` only keeps a folder out of the module above it. */
export const checkModule: SyntaxCheck = (text) =>
  checkSyntax(text) ??
  (/^require\b/m.test(text) && !/^module\s/m.test(text) ? { cause: "It names no module", offset: 0 } : undefined);
