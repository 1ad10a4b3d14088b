import { memoize } from "../../model/collections.ts";
import { type Cut, collectCuts, Limit, workingAt } from "../../model/limits.ts";
import { pairKey, pairOf } from "../../model/questions.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { Evaluator } from "../evaluation/evaluator.ts";
import { isCertain, type Value } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { type AddedMember, slotAddressOf } from "./added-members.ts";
import type { LedgerQuestions } from "./questions.ts";
import { type CompilationUnit, tableNumberOf } from "./unit.ts";
import { type ProgramIndexes, UnitLoader } from "./unit-loader.ts";

const ROUNDS = new Limit(20, "members that are each assigned to the one before", "further ones are unknown");

function targetOf(value: Value, onClass: boolean): { table: number; home: CompilationUnit } | undefined {
  if (value.is === "object") return { table: value.scope, home: value.unit };
  if (value.is !== "class" && value.is !== "function") return undefined;
  return { table: tableNumberOf(value.decl, onClass ? "statics" : "members"), home: value.decl.unit };
}

interface Round {
  /** Each with the file that it adds to. */
  placed: [home: string, addition: AddedMember][];
  /** The attachments whose type or object was not found. */
  left: number[];
}

function attach(evaluator: Evaluation, unit: CompilationUnit, waiting: number[]): Round {
  const round: Round = { placed: [], left: [] };
  for (const index of waiting) {
    const {
      to,
      static: onClass,
      binding,
    } = unit.facts.attachments[index] as CompilationUnit["facts"]["attachments"][number];
    const before = round.placed.length;
    for (const { value, rule } of unwrapModules(evaluator, evaluator.evaluate(unit, to), "value")) {
      const target = targetOf(value, onClass);
      if (!target) continue;
      const addition: AddedMember = {
        table: target.table,
        slot: slotAddressOf({ unit, binding }),
        guessed: !isCertain(rule) && value.is === "object",
        // A test that replaces a member must not draw an arrow from the product into the test.
        givesWay: unit.test && !target.home.test ? "in-turn" : undefined,
      };
      round.placed.push([target.home.path, addition]);
    }
    if (round.placed.length === before) round.left.push(index);
  }
  return round;
}

/**
 * Finds the type or object of each attachment, which is a member that is declared outside it, as in `Cart.prototype.add
 * = …`. The target may itself be an attachment, so this goes in rounds, and each sees only the results of the earlier
 * ones. The order of files thus plays no part.
 */
export class Attachments {
  readonly cuts: (family: string) => Cut[];
  private readonly rounds: (family: string) => number;
  private readonly placedIn: (roundAndFamily: string, home: string) => AddedMember[];

  constructor(
    questions: LedgerQuestions,
    private readonly indexes: ProgramIndexes,
  ) {
    const { inputs } = indexes;
    const stageOf = memoize((round: number) => ({
      units: new UnitLoader(indexes, { to: (path) => this.to(path, round) }),
      evaluator: new Evaluator(),
    }));
    const waitingIn = (round: number, path: string): number[] =>
      round > 0 ? roundIn(pairKey(round - 1, path)).left : [...(inputs.file(path)?.facts().attachments.keys() ?? [])];
    const roundIn: (roundAndPath: string) => Round = questions.saved("attachments", (key) => {
      const [round, path] = pairOf(key);
      const [waiting, { units, evaluator }] = [waitingIn(Number(round), path), stageOf(Number(round))];
      const unit = waiting.length > 0 ? units.at(path) : undefined;
      return unit ? attach(evaluator, unit, waiting) : { placed: [], left: [] };
    });
    const split = (group: string): [round: number, family: string] => [
      Number.parseInt(group, 10),
      group.slice(group.indexOf(" ") + 1),
    ];
    const filesIn: (group: string) => string[] = questions.saved("attaching files", (group) => {
      const [round, family] = split(group);
      if (round === 0) return inputs.paths(family);
      return filesIn(`${round - 1} ${family}`).filter((path) => waitingIn(round, path).length > 0);
    });
    const index = questions.index(
      "attachment",
      filesIn,
      (path, group) => roundIn(pairKey(split(group)[0], path)).placed,
    );
    this.placedIn = index.lookUp("to", (found) => found.map(({ item }) => item));
    this.rounds = questions.saved("attachment rounds", (family) => {
      let round = 0;
      while (round < ROUNDS.most && !index.isEmpty(`${round} ${family}`)) round++;
      return round;
    });
    this.cuts = (family) => {
      const group = `${ROUNDS.most} ${family}`;
      if (this.rounds(family) < ROUNDS.most || index.isEmpty(group)) return [];
      return collectCuts(() => {
        for (const path of filesIn(group)) {
          workingAt(path);
          if (roundIn(pairKey(ROUNDS.most, path)).placed.length > 0) ROUNDS.report();
        }
      })[1];
    };
  }

  /** What is added to a file's tables in the first so many rounds, or else in all. */
  to(path: string, rounds?: number): AddedMember[] {
    const family = this.indexes.inputs.fileInfo(path)?.family;
    if (!family) return [];
    const length = rounds ?? this.rounds(family);
    return Array.from({ length }, (_, round) => this.placedIn(`${round} ${family}`, path)).flat();
  }
}
