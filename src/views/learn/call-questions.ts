import { by, groupBy, memoize, unique } from "../../model/collections.ts";
import type { Edge, FileRecord, SymbolRecord } from "../../model/graph.ts";
import { isProcedure, isRoutine } from "../../model/members.ts";
import { writtenNameOf } from "./names.ts";
import { makeQuestion } from "./question.ts";
import { isInView, mentions, type QuestionContext } from "./question-context.ts";
import type { Option, QuizQuestion } from "./schema.ts";

/** How many subjects are tried before a module goes without the question. */
const MOST_TRIES = 6;
const MOST_NEARBY = 200;

interface Call {
  edge: Edge;
  caller: SymbolRecord;
  callee: SymbolRecord;
}

/** Operators and special methods run without being named, so no text can prove that they don't. */
const isCalledByName = (symbol: SymbolRecord): boolean =>
  isProcedure(symbol) ||
  (/^(function|method|class)$/.test(symbol.kind) && /^(?!__)[\p{L}_$#][\p{L}\p{N}_$]*[?!]?$/u.test(symbol.name));

const optionOf = (symbol: SymbolRecord): Option => ({ at: symbol.file, name: writtenNameOf(symbol) });

export interface CallQuestions {
  callees(file: FileRecord): Generator<QuizQuestion, undefined>;
  callers(file: FileRecord): Generator<QuizQuestion, undefined>;
}

export function callQuestions(around: QuestionContext): CallQuestions {
  const { modules, ranks, fileAt } = around;
  const { symbol: symbolAt, edgesIn, edgesInto } = around.index;

  /** A certain call that names its target. Constructing counts as calling the class. */
  const callOf = (edge: Edge): Call | [] => {
    if (edge.kind !== "call" || edge.certainty !== "certain" || edge.scope !== "project") return [];
    const [caller, target] = [symbolAt(edge.from), symbolAt(edge.to)];
    const callee = target?.kind === "constructor" ? symbolAt(target.parent) : target;
    if (!caller || !callee || caller === callee || !isCalledByName(callee)) return [];
    const isNamed =
      edge.name === callee.name || (edge.name === "new" && mentions(around.sourceOf(caller), callee.name));
    return isNamed && isRoutine(caller) ? { edge, caller, callee } : [];
  };

  const namesakesIn = memoize((path: string) =>
    groupBy(
      modules.symbolsIn(path).filter(({ kind }) => kind !== "type" && kind !== "interface"),
      writtenNameOf,
    ),
  );
  /** A reader could not tell which of several `get` is meant, and `default` is no name. */
  const hasOwnName = memoize((symbol: SymbolRecord): boolean => {
    const name = writtenNameOf(symbol);
    return name !== "default" && namesakesIn(symbol.file).get(name)?.length === 1;
  });

  const isShown = (from: FileRecord, symbol: SymbolRecord): boolean =>
    (from.test || !symbol.test) && isInView(from, fileAt(symbol.file) as FileRecord) && hasOwnName(symbol);

  /** No edge of any kind or certainty leads there, no call of that name is unresolved, and the text lacks the name. */
  const cannotCall = (caller: SymbolRecord, callee: SymbolRecord): boolean =>
    fileAt(caller.file)?.status === "parsed" &&
    // Some languages don't mind the case of a name.
    !mentions(around.sourceOf(caller).toLowerCase(), callee.name.toLowerCase()) &&
    !edgesIn(caller.file).some(
      ({ from, line, to, name }) =>
        (from === caller.id || (caller.startLine <= line && line <= caller.endLine)) &&
        (to === callee.id || name === callee.name || symbolAt(to)?.parent === callee.id),
    );

  const symbolsOfAll = memoize((files: FileRecord[]) => files.flatMap(({ path }) => modules.symbolsIn(path)));
  const byKind = memoize((symbols: SymbolRecord[]) =>
    memoize((kind: string) => symbols.filter((symbol) => symbol.kind === kind)),
  );

  /** Symbols that could pass for the right one: of its kind, and beside it or used by the same code. */
  const lookalikes = (right: SymbolRecord, related: SymbolRecord[]): SymbolRecord[][][] => [
    [
      byKind(modules.symbolsIn(right.file))(right.kind),
      unique(related.slice(0, MOST_NEARBY)).filter(({ kind }) => kind === right.kind),
    ],
    ...around.circlesAround(fileAt(right.file) as FileRecord).map((files) => [byKind(symbolsOfAll(files))(right.kind)]),
  ];

  function* ask(
    file: FileRecord,
    asks: "callee" | "caller",
    edges: Edge[],
    isWrong: (subject: SymbolRecord, candidate: SymbolRecord) => boolean,
  ): Generator<QuizQuestion, undefined> {
    const own = asks === "callee" ? "caller" : "callee";
    const calls = edges
      .flatMap(callOf)
      .filter(({ caller, callee }) => isShown(file, caller) && isShown(file, callee))
      .sort(
        by(
          ({ caller, callee }) => Number(caller.file === callee.file),
          (call) => Number(!call[own].exported),
          (call) => -ranks.callersOf(call[own].id),
          (call) => -ranks.centralityOf(call[asks].file),
          (call) => call[own].startLine - call[own].endLine,
        ),
      );
    const related = calls.map((call) => call[asks]);
    const tried = new Set<SymbolRecord>();
    for (const { [own]: subject, [asks]: right, edge } of calls) {
      if (tried.size === MOST_TRIES) return;
      if (tried.has(subject)) continue;
      tried.add(subject);
      const check = makeQuestion(file, {
        asks,
        subject: optionOf(subject).name,
        proof: { file: edge.file, line: edge.line },
        right,
        tiers: lookalikes(right, related),
        isWrong: (each) => each !== subject && isShown(file, each) && isWrong(subject, each),
        optionOf,
      });
      if (check) yield check;
    }
  }

  return {
    callees: (file) =>
      ask(file, "callee", edgesIn(file.path), (caller, each) => isCalledByName(each) && cannotCall(caller, each)),
    callers: (file) => ask(file, "caller", edgesInto(file.path), (callee, each) => cannotCall(each, callee)),
  };
}
