import type { Access } from "../../../model/graph.ts";
import { isName, type Token } from "../text/tokens.ts";
import type { Name, StatementAction } from "./tree.ts";
import { KEYWORDS } from "./words.ts";

/** The name at a place with its qualifiers, and where they end. */
export function nameAt(tokens: Token[], start: number): { name: Name; next: number } {
  const qualifiers: string[] = [];
  let next = start + 1;
  for (; /^(OF|IN)$/.test(tokens[next]?.word ?? "") && isName(tokens[next + 1]); next += 2)
    qualifiers.push((tokens[next + 1] as Token).word);
  return { name: { token: tokens[start] as Token, qualifiers }, next };
}

export const isDataName = (token: Token | undefined): token is Token & { kind: "word" } =>
  token?.kind === "word" && !KEYWORDS.has(token.word);

/** What a statement does to the items at its start, under the key "", and to those after each keyword. */
export type Roles = Record<string, Access[]>;

/** An operand outside all brackets, and the keyword that it follows. */
export interface KeywordOperand {
  name: Name;
  after: string;
}

export interface Operands {
  actions: StatementAction[];
  outermost: KeywordOperand[];
}

const READ: Access[] = ["reads"];

/** The data items among some tokens, each with what is done to it. Subscripts are only read. */
export function operandsIn(tokens: Token[], roles: Roles): Operands {
  const [actions, outermost]: [StatementAction[], KeywordOperand[]] = [[], []];
  const brackets: (Name | undefined)[] = [];
  let [after, subscripts] = ["", 0];
  let last: Name | undefined;
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] as Token;
    const { word } = token;
    const before = last;
    last = undefined;
    if (word === "FUNCTION" && isName(tokens[at + 1])) {
      actions.push({ is: "call", of: "function", operand: { token: tokens[at + 1] as Token, qualifiers: [] } });
      at += 2;
    } else if (/^DFH(RESP|VALUE)$/.test(word)) at += 4;
    else if (Object.hasOwn(roles, word) && word && brackets.length === 0) {
      after = word;
      at++;
    } else if (isDataName(token) || token.kind === "literal" || token.kind === "number") {
      const { name, next } = nameAt(tokens, at);
      if (brackets.length === 0) outermost.push({ name, after });
      if (token.kind === "word") {
        last = name;
        for (const access of subscripts > 0 ? READ : (roles[after] ?? READ)) actions.push({ is: "data", name, access });
      }
      at = next;
    } else {
      if (word === "(") subscripts += Number(brackets[brackets.push(before) - 1] !== undefined);
      else if (word === ")") {
        last = brackets.pop();
        subscripts -= Number(last !== undefined);
      } else if (word === ":" && brackets.at(-1)) (brackets.at(-1) as Name).isPart = true;
      at++;
    }
  }
  return { actions, outermost };
}

const [SET, UPDATE, BRANCH, PASS]: [Access[], Access[], Access[], Access[]] = [
  ["sets"],
  ["reads", "sets"],
  ["branches"],
  ["passes"],
];

export const CONDITION: Roles = { "": BRANCH };
export const LOOP: Roles = { "": BRANCH, UNTIL: BRANCH, VARYING: SET, AFTER: SET, FROM: READ, BY: READ };

const ROLES: Record<string, Roles> = {
  ACCEPT: { "": SET, FROM: [] },
  ALLOCATE: { "": SET },
  CALL: { USING: PASS, REFERENCE: PASS, CONTENT: READ, VALUE: READ, RETURNING: SET, GIVING: SET },
  COMPUTE: { "": SET, "=": READ, EQUAL: READ },
  DISPLAY: { UPON: [] },
  FREE: { "": SET },
  INITIALISE: { "": SET, REPLACING: READ },
  INITIALIZE: { "": SET, REPLACING: READ },
  INVOKE: { USING: PASS, RETURNING: SET },
  JSON: { GENERATE: SET, FROM: READ, PARSE: READ, INTO: SET, COUNT: SET, NAME: READ, PROCEDURE: [] },
  MOVE: { TO: SET },
  READ: { "": [], INTO: SET, KEY: READ },
  RETURN: { "": [], INTO: SET },
  SEARCH: { VARYING: SET },
  SET: { "": SET, TO: READ, BY: READ },
  START: { "": [], KEY: READ },
  STRING: { INTO: SET, POINTER: UPDATE },
  UNSTRING: { INTO: SET, POINTER: UPDATE, TALLYING: UPDATE },
  OPEN: { "": [], INPUT: [], OUTPUT: [], "I-O": [], EXTEND: [] },
  CLOSE: { "": [] },
  DELETE: { "": [] },
  UNLOCK: { "": [] },
  USE: { "": [] },
  EXIT: { "": [], RETURNING: READ },
  SORT: { "": [], KEY: READ, USING: [], GIVING: [], PROCEDURE: [], SEQUENCE: [] },
};

/** The roles of a statement's operands. */
export function rolesOf(verb: string, has: (word: string) => boolean): Roles {
  if (/^(ADD|SUBTRACT|MULTIPLY|DIVIDE)$/.test(verb))
    return has("GIVING") ? { GIVING: SET, REMAINDER: SET } : { TO: UPDATE, FROM: UPDATE, BY: UPDATE, INTO: UPDATE };
  if (/^(WRITE|REWRITE|RELEASE)$/.test(verb)) return { "": has("FROM") ? SET : READ, FROM: READ, ADVANCING: READ };
  if (verb === "SET" && has("BY")) return { "": UPDATE, BY: READ };
  if (/^(INSPECT|EXAMINE|TRANSFORM)$/.test(verb)) {
    const changes = has("REPLACING") || has("CONVERTING") || verb === "TRANSFORM";
    return { "": changes ? UPDATE : READ, TALLYING: UPDATE, FOR: READ, REPLACING: READ, CONVERTING: READ, FROM: READ };
  }
  return ROLES[verb === "XML" ? "JSON" : verb === "MERGE" ? "SORT" : verb] ?? {};
}
