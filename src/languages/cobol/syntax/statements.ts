import type { BehaviourKind } from "../../../model/behaviour.ts";
import { isName, type Token, textOf } from "../text/tokens.ts";
import { commandOf, sqlActions } from "./embedded.ts";
import {
  CONDITION,
  isDataName,
  type KeywordOperand,
  LOOP,
  nameAt,
  operandsIn,
  type Roles,
  rolesOf,
} from "./operands.ts";
import { Scopes } from "./scopes.ts";
import type { CobolProcedure, CobolProgram, Name, ProgramParameter, StatementAction } from "./tree.ts";
import { isFigurative, KEYWORDS } from "./words.ts";

/** The system's routines that end the program abnormally. */
const ABENDS = /^(CEE3AB[D2]|ILBOABN0)$/;

const COMMAND_EFFECTS: Record<string, BehaviourKind> = { RETURN: "returns", ABEND: "raises", HANDLE: "catches" };

const isProcedureName = (token: Token | undefined): token is Token & { kind: "word" | "number" } =>
  isName(token) && !KEYWORDS.has(token.word);

/** The names after `USING`, in a division's header or an `ENTRY`. */
export function parametersIn(tokens: Token[]): ProgramParameter[] {
  const roles: Roles = { USING: [], RETURNING: [], GIVING: [], RAISING: [] };
  const named = operandsIn(tokens, roles).outermost.flatMap(({ name, after }) => (after === "USING" ? name.token : []));
  return named.flatMap((name, at) =>
    name.word === "OPTIONAL" ? [] : { name, optional: named[at - 1]?.word === "OPTIONAL" },
  );
}

/** Turns the statements of one procedure into actions. Each method is given the tokens after the verb. */
export class StatementReader {
  readonly scopes = new Scopes((action) => this.emit(action));

  constructor(
    private readonly program: CobolProgram,
    private readonly procedure: CobolProcedure,
    private readonly mark: (idiom: string, at: Token) => void,
  ) {}

  private emit(action: StatementAction): void {
    this.procedure.actions.push(action);
    if (action.is === "data" && action.name.isPart && action.access !== "sets")
      this.mark("reference-modification", action.name.token);
    if (action.is === "call" && action.of === "program" && action.operand.token.kind === "word")
      this.mark("dynamic-call", action.operand.token);
  }

  private emitAll(actions: StatementAction[]): void {
    for (const action of actions) this.emit(action);
    if (!actions.some((each) => each.is === "data" && each.access === "sets")) return;
    this.procedure.effects.add("assigns");
    this.procedure.assignments++;
  }

  condition(tokens: Token[]): void {
    this.procedure.effects.add("branches");
    this.emitAll(operandsIn(tokens, CONDITION).actions);
  }

  phrase(name: string, isNegated: boolean): void {
    this.procedure.effects.add(name === "END" || name === "EOP" || isNegated ? "branches" : "catches");
    this.scopes.phrase(name, isNegated);
  }

  /** `tokens` start with the language's name. */
  embedded(verb: Token, [language, ...tokens]: Token[]): void {
    const { program, procedure } = this;
    this.scopes.statement("EXEC");
    if (language?.word === "SQL") {
      this.mark("embedded-sql", verb);
      this.emitAll(sqlActions(tokens));
      return;
    }
    if (language?.word === "CICS") this.mark("cics-command", verb);
    const { name, actions, abendCode, returnsToTransaction } = commandOf(tokens, language?.word === "CICS");
    const effect = COMMAND_EFFECTS[name];
    if (effect) procedure.effects.add(effect);
    if (abendCode?.kind === "literal") procedure.abends.push(abendCode);
    if (returnsToTransaction) program.returnsToTransaction ??= verb;
    this.emitAll(actions);
  }

  statement(token: Token, tokens: Token[]): void {
    const verb = token.word;
    this.scopes.statement(verb);
    if (verb === "IF" || verb === "EVALUATE") {
      if (verb === "EVALUATE") this.mark("evaluate", token);
      this.condition(tokens);
      this.scopes.open(verb);
    } else if (verb === "PERFORM") this.perform(token, tokens);
    else if (verb === "GO") this.goTo(token, tokens);
    else if (verb === "ALTER") this.alter(tokens);
    else if (verb === "ENTRY") {
      if (tokens[0]) this.program.entries.push({ name: tokens[0], parameters: parametersIn(tokens) });
      this.emit({ is: "entry" });
    } else this.simple(verb, tokens);
  }

  private rangeAt(tokens: Token[], start: number): { range: StatementAction; next: number } {
    const { name: first, next } = nameAt(tokens, start);
    const isRange = /^(THRU|THROUGH)$/.test(tokens[next]?.word ?? "") && isName(tokens[next + 1]);
    if (isRange) this.mark("perform-thru", tokens[next] as Token);
    const last = isRange ? nameAt(tokens, next + 1) : undefined;
    return { range: { is: "perform", first, last: last?.name }, next: last?.next ?? next };
  }

  private perform(verb: Token, tokens: Token[]): void {
    const following = tokens[nameAt(tokens, 0).next]?.word;
    const isInline =
      !isProcedureName(tokens[0]) || tokens[0].word === "FOREVER" || following === "TIMES" || following === "(";
    const { range, next } = isInline ? { range: undefined, next: 0 } : this.rangeAt(tokens, 0);
    const loop = tokens.slice(next);
    if (loop.length > 0) this.procedure.effects.add("loops");
    if (loop.some(({ word }) => word === "UNTIL")) this.mark("perform-until", verb);
    this.emitAll(operandsIn(loop, LOOP).actions);
    if (isInline || loop.length > 0) this.scopes.open("PERFORM");
    if (!range) return;
    this.emit(range);
    if (loop.length > 0) this.scopes.end("PERFORM");
  }

  private goTo(verb: Token, tokens: Token[]): void {
    this.mark("go-to", verb);
    let at = Number(tokens[0]?.word === "TO");
    while (isProcedureName(tokens[at])) {
      const { name, next } = nameAt(tokens, at);
      this.emit({ is: "jump", to: name });
      at = next;
    }
    // With a value out of range, it goes on to the next statement.
    if (tokens[at]?.word === "DEPENDING") this.condition(tokens.slice(at));
    else this.emit({ is: "stop" });
  }

  private alter(tokens: Token[]): void {
    const names: Name[] = [];
    for (let at = 0; at < tokens.length; ) {
      const { name, next } = nameAt(tokens, at);
      if (isProcedureName(name.token) && name.token.word !== "PROCEED") names.push(name);
      at = next;
    }
    for (let at = 0; at + 1 < names.length; at += 2)
      this.emit({ is: "alter", paragraph: names[at] as Name, to: names[at + 1] as Name });
  }

  private simple(verb: string, tokens: Token[]): void {
    const has = (word: string): boolean => tokens.some((each) => each.word === word);
    const { actions, outermost } = operandsIn(tokens, rolesOf(verb, has));
    const [first] = outermost;
    if (verb === "CALL" && first) this.call(first.name, outermost, tokens);
    if (verb === "MOVE" || verb === "INITIALIZE" || (verb === "SET" && (has("TRUE") || has("ENTRY"))))
      noteSource(verb, actions, outermost, tokens);
    const pointed = verb === "SET" && has("ENTRY") ? outermost.find(({ after }) => after === "TO") : undefined;
    if (pointed) this.emit({ is: "call", of: "address", operand: pointed.name });
    this.emitAll(actions);
    for (const action of fileActions(verb, outermost)) this.emit(action);
    for (const [at, { word }] of /^(SORT|MERGE|XML)$/.test(verb) ? tokens.entries() : []) {
      const start = at + (tokens[at + 1]?.word === "IS" ? 2 : 1);
      if (word === "PROCEDURE" && isName(tokens[start])) this.emit(this.rangeAt(tokens, start).range);
    }
    if (verb === "SEARCH") {
      this.procedure.effects.add("loops");
      this.scopes.open(verb);
    }
    const ending = `${verb} ${tokens[0]?.word ?? ""}`;
    if (ending === "EXIT PARAGRAPH") this.emit({ is: "exit paragraph" });
    else if (ending === "EXIT SECTION") this.emit({ is: "exit section" });
    else if (/^GOBACK|^STOP RUN$|^EXIT (PROGRAM|FUNCTION)$/.test(ending)) {
      this.procedure.effects.add("returns");
      this.emit({ is: "stop" });
    } else if (verb === "CALL" && first?.name.token.kind === "literal" && ABENDS.test(textOf(first.name.token))) {
      this.procedure.effects.add("raises");
      this.emit({ is: "stop" });
    }
  }

  private call(first: Name, operands: KeywordOperand[], tokens: Token[]): void {
    // A calling convention may stand before the name.
    const [, second] = operands;
    const operand =
      isDataName(first.token) && second?.after === "" && second.name.token.kind === "literal" ? second.name : first;
    const passed = operands.filter(({ after }) => /^(USING|REFERENCE|CONTENT|VALUE)$/.test(after)).length;
    // CICS' translator adds `DFHEIBLK` and `DFHCOMMAREA` to the called program's parameters, so its source need not show them.
    const isCountable = !tokens.some(
      ({ word }) => /^(OMITTED|FUNCTION|SIZE|&|DFHEIBLK)$/.test(word) || isFigurative(word),
    );
    this.emit({ is: "call", of: "program", operand, argumentCount: isCountable ? passed : undefined });
  }
}

/** Tells each item that a statement sets where its value comes from, if that is one plain operand. */
function noteSource(verb: string, actions: StatementAction[], operands: KeywordOperand[], tokens: Token[]): void {
  const source = operands.find(({ after }) => after === (verb === "SET" ? "TO" : ""))?.name;
  const isPlain = !tokens.some(({ word }) => /^(CORR|CORRESPONDING|FUNCTION|REPLACING|LENGTH)$/.test(word));
  const from = verb === "INITIALIZE" || !source ? "constant" : source;
  for (const action of actions)
    if (action.is === "data" && action.access === "sets" && isPlain && !action.name.isPart) action.from = from;
}

function fileActions(verb: string, operands: KeywordOperand[]): StatementAction[] {
  const named = operands.filter(({ name }) => name.token.kind === "word");
  const name = named[0]?.name;
  if (!name) return [];
  if (verb === "READ" || verb === "RETURN") return [{ is: "file", name, mode: "reads", fills: true }];
  if (verb === "START") return [{ is: "file", name, mode: "reads" }];
  if (verb === "DELETE") return [{ is: "file", name, mode: "writes" }];
  if (verb === "WRITE" || verb === "REWRITE") return [{ is: "file", name, mode: "writes", byRecord: true }];
  if (verb === "OPEN" || verb === "CLOSE")
    return named.map((each) => ({ is: "file", name: each.name, empties: each.after === "OUTPUT" }));
  if (verb !== "SORT" && verb !== "MERGE") return [];
  return named
    .filter(({ after }) => after === "USING" || after === "GIVING")
    .map((each) => ({ is: "file", name: each.name, mode: each.after === "USING" ? "reads" : "writes" }));
}
