import type { Access } from "../../../model/graph.ts";
import { tableOf } from "../../shared/tables.ts";
import { isName, type Token } from "../text/tokens.ts";
import { nameAt, operandsIn } from "./operands.ts";
import type { AccessMode, DataOperand, StatementAction } from "./tree.ts";

// What stands between `EXEC` and `END-EXEC`, less the word that names its language.

type DataAction = Extract<StatementAction, { is: "data" }>;

/** The host variables of an SQL statement, as in `:RECORD.FIELD`. */
export function hostVariables(tokens: Token[]): DataAction[] {
  const verb = tokens[0]?.word ?? "";
  let access: Access = verb === "SET" || verb === "GET" ? "sets" : verb === "CALL" ? "passes" : "reads";
  return tokens.flatMap((token, at): DataAction | DataAction[] => {
    const { word } = token;
    if (word === "INTO" && !/^(INSERT|MERGE)$/.test(verb)) access = "sets";
    else if (word === "FROM" || (word === "=" && verb === "SET")) access = "reads";
    // With its indicator right after it, a variable looks like a word with a tag.
    if (word.length > 1 && word.startsWith(":"))
      return word
        .split(":")
        .filter(Boolean)
        .map((each) => ({
          is: "data",
          name: { token: { ...token, word: each, written: each }, qualifiers: [] },
          access,
        }));
    const [first, dot, second] = [tokens[at + 1], tokens[at + 2], tokens[at + 3]];
    if (word !== ":" || !isName(first)) return [];
    const isQualified = dot?.kind === "mark" && dot.word === "." && isName(second);
    return {
      is: "data",
      name: { token: isQualified ? second : first, qualifiers: isQualified ? [first.word] : [] },
      access,
    };
  });
}

export function sqlActions(tokens: Token[]): StatementAction[] {
  const verb = tokens[0]?.word;
  if (verb === "WHENEVER") {
    const label = tokens.at(-1) as Token;
    const to = { token: label, qualifiers: [] };
    if (tokens.some(({ word }) => word === "PERFORM"))
      return [{ is: "open" }, { is: "perform", first: to }, { is: "close", exhaustive: false }];
    return tokens.some(({ word }) => /^GO(TO)?$/.test(word)) ? [{ is: "jump", to, isHandler: true }] : [];
  }
  // A cursor's variables are read when it is opened.
  return [...(verb === "DECLARE" ? [] : hostVariables(tokens)), { is: "sql", tokens }];
}

/** Each option of a command, with what stands in its brackets. */
function optionsOf(tokens: Token[]): Map<string, Token[]> {
  const options = new Map<string, Token[]>();
  let [current, depth]: [Token[], number] = [[], 0];
  for (const token of tokens) {
    if (token.word === ")") depth = Math.max(0, depth - 1);
    if (depth > 0) current.push(token);
    else if (token.kind === "word") {
      current = [];
      options.set(token.word, current);
    }
    if (token.word === "(") depth++;
  }
  return options;
}

const FILE_COMMANDS = tableOf<AccessMode>({ reads: "READ READNEXT READPREV STARTBR", writes: "WRITE REWRITE DELETE" });
const QUEUE_COMMANDS = tableOf<AccessMode>({ reads: "READQ", writes: "WRITEQ" });

function accessOf(command: string, option: string): Access {
  if (/^(INTO|SET|RESP2?|NUMITEMS)$/.test(option)) return "sets";
  if (option === "COMMAREA" || (option === "RIDFLD" && /^READ(NEXT|PREV)$/.test(command))) return "passes";
  if (command === "GET" && option === "VALUE") return "sets";
  const asks = /^(ASSIGN|ASKTIME|ADDRESS|INQUIRE|FORMATTIME)$/.test(command);
  const isGiven = /SEP$|^(FILE|PROGRAM|TRANSACTION|TERMINAL)$/.test(option) && command !== "ASSIGN";
  return asks && !isGiven && !(command === "FORMATTIME" && option === "ABSTIME") ? "sets" : "reads";
}

export interface Command {
  name: string;
  actions: StatementAction[];
  /** What a command that ends the task abnormally calls the failure. */
  abendCode?: Token;
  returnsToTransaction: boolean;
}

/** A command of CICS, or of IMS, whose options are written alike. */
export function commandOf(tokens: Token[], isCics: boolean): Command {
  const name = isCics ? (tokens[0]?.word ?? "") : "";
  const options = optionsOf(tokens);
  const operand = (...names: string[]): DataOperand[] =>
    names.flatMap((each) => {
      const inside = options.get(each) ?? [];
      return inside.length > 0 ? nameAt(inside, 0).name : [];
    });
  const actions: StatementAction[] = [];
  const [fileMode, queueMode] = [FILE_COMMANDS.get(name), QUEUE_COMMANDS.get(name)];
  if (name === "LINK" || name === "XCTL" || (name === "HANDLE" && options.has("ABEND")))
    for (const each of operand("PROGRAM")) actions.push({ is: "call", of: "program", operand: each });
  if (/^(START|RETURN|RUN)$/.test(name))
    for (const each of operand("TRANSID")) actions.push({ is: "call", of: "transaction", operand: each });
  if (fileMode)
    for (const each of operand("FILE", "DATASET"))
      actions.push({ is: "resource", kind: "cics file", mode: fileMode, operand: each });
  if (queueMode)
    for (const each of operand("QUEUE", "QNAME"))
      actions.push({ is: "resource", kind: "queue", mode: queueMode, operand: each });
  for (const [option, inside] of options) {
    if (name === "HANDLE" && option !== "PROGRAM" && !option.startsWith("RESP"))
      for (const to of operand(option)) actions.push({ is: "jump", to, isHandler: true });
    else if (isCics || !/^(SEGMENT|PSB)$/.test(option))
      for (const action of operandsIn(inside, { "": [accessOf(name, option)], LENGTH: ["reads"] }).actions)
        actions.push(action);
  }
  // A transfer that fails comes back, if the program asks for the response.
  const mayReturn = options.has("RESP") || options.has("NOHANDLE");
  if (name === "RETURN" || name === "ABEND" || (name === "XCTL" && !mayReturn)) actions.push({ is: "stop" });
  const abendCode = name === "ABEND" ? operand("ABCODE")[0]?.token : undefined;
  return { name, actions, abendCode, returnsToTransaction: name === "RETURN" && options.has("TRANSID") };
}
