import type { FileRecord } from "../../model/graph.ts";
import type { AtlasContext } from "../shared/context.ts";
import { callQuestions } from "./call-questions.ts";
import { entryQuestions } from "./entry-questions.ts";
import { importQuestions } from "./import-questions.ts";
import { questionContextOf } from "./question-context.ts";
import { MOST_CHECKS, type QuizQuestion } from "./schema.ts";

/** A call within a module could otherwise be asked from both ends. */
const isSameFact = ({ proof: a }: QuizQuestion, { proof: b }: QuizQuestion): boolean =>
  a.file === b.file && a.line === b.line;

/** Up to four questions for a module, each with one answer that is certain and others that are provably wrong. */
export function checkFinder(context: AtlasContext): (file: FileRecord) => QuizQuestion[] {
  const around = questionContextOf(context);
  const [calls, imports, entryOf] = [callQuestions(around), importQuestions(around), entryQuestions(around)];

  return (file) => {
    if (file.generated) return [];
    const [callees, callers] = [calls.callees(file), calls.callers(file)];
    const entry = entryOf(file);
    // Home leads to most modules, so a question with that answer is asked last.
    const isPlain = entry && context.home.includes(entry.options[entry.answer]?.at ?? "");
    const checks: QuizQuestion[] = [];
    for (const next of [
      () => imports.imported(file),
      () => callees.next().value,
      () => callers.next().value,
      () => (isPlain ? undefined : entry),
      () => imports.importer(file),
      () => callees.next().value,
      () => (isPlain ? entry : undefined),
    ]) {
      const check = checks.length < MOST_CHECKS ? next() : undefined;
      if (check && !checks.some((other) => isSameFact(check, other))) checks.push(check);
    }
    return checks;
  };
}
