/** A native parser's stack holds some thousands of levels. */
const SAFE_WEIGHT = 1000;
const BRACKET_WEIGHT = 10;

const isWordCharacter = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95 || code > 127;

const QUOTED = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|`[^`$\n]{0,2000}`/y;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const ELSE = /\s*else\b/y;
const STATEMENT = /\n[ \t]*(?:const|let|var|function|class|export|import|if|for|return)\b/y;

/**
 * Whether code with C's punctuation may be nested deeply enough to overflow a native stack, which ends the process.
 * It weighs the tokens of all the statements that are open at once. A false alarm costs only time.
 */
export function mayNestDeeply(text: string): boolean {
  const endOf = (pattern: RegExp, at: number): number => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : 0;
  };
  /** The weight just inside each open bracket. */
  const floors = [0];
  let weight = 0;
  for (let at = 0; at < text.length && weight <= SAFE_WEIGHT; ) {
    const start = at++;
    switch (text[start]) {
      case " ":
      case "\t":
        break;
      case "\n":
        if (weight > SAFE_WEIGHT / 2 && endOf(STATEMENT, start)) weight = floors.at(-1) as number;
        break;
      case ";":
      case ",":
        if (!endOf(ELSE, at)) weight = floors.at(-1) as number;
        break;
      case "(":
      case "[":
      case "{":
        weight += BRACKET_WEIGHT;
        floors.push(weight);
        break;
      case ")":
      case "]":
      case "}":
        if (floors.length > 1) weight = (floors.pop() as number) - BRACKET_WEIGHT + 1;
        break;
      case '"':
      case "'":
      case "`":
        at = endOf(QUOTED, start) || at;
        weight++;
        break;
      case "/":
        at = endOf(COMMENT, start) || at;
        if (at === start + 1) weight++;
        break;
      default:
        if (isWordCharacter(text.charCodeAt(start))) while (isWordCharacter(text.charCodeAt(at))) at++;
        weight++;
    }
  }
  return weight > SAFE_WEIGHT;
}
