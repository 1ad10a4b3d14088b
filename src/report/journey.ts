import type { Journey, JourneyStep } from "../analysis/journeys/schema.ts";
import { printable } from "./escape.ts";
import {
  frontierNote,
  gapPhrase,
  nameOf,
  originPhrase,
  type Phrase,
  SECTION_WORDS,
  stepPhrase,
  TESTS_CUT,
  testNote,
  verdictPhrase,
  type Wording,
} from "./wording/journeys.ts";

const plain = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === "string" ? part : nameOf(part))).join("");

/** A journey for a terminal, without a final line end. Both wordings show the same steps. */
export function formatJourney(journey: Journey, wording: Wording = "easy"): string {
  const { steps, gap, tests, moreTests, testsCut } = journey;
  const unlisted = gap && frontierNote(gap);
  const stepLines = (step: JourneyStep, mark: string): string[] => [
    `${mark.padStart(4)} ${plain(stepPhrase(step, wording))}`,
    `     ${step.file}:${step.line}${wording === "expert" ? `  [${step.id}]` : ""}`,
    ...(step.snippet ? [`     │ ${step.snippet.replaceAll("\t", " ")}`] : []),
  ];
  const section = (name: keyof typeof SECTION_WORDS, lines: string[]): string[] =>
    lines.length > 0 ? [`${SECTION_WORDS[name][wording]}:`, ...lines] : [];

  const route = [
    `     ${plain(originPhrase(journey, wording))}`,
    ...steps.flatMap((step, index) => stepLines(step, `${index + 1}.`)),
  ];
  const testLines = tests.map((test) => `     ${test.file}:${test.line} (${testNote(test)})`);
  return [
    [plain(verdictPhrase(journey, wording))],
    gap?.reason === "unconnected" ? [] : route,
    gap ? [plain(gapPhrase(journey, wording))] : [],
    section("frontier", [
      ...(gap?.frontier.flatMap((step) => stepLines(step, "?")) ?? []),
      ...(unlisted ? [`     ${unlisted}`] : []),
    ]),
    section("approach", gap?.approach.flatMap((step) => stepLines(step, "-")) ?? []),
    section("tests", moreTests ? [...testLines, "     and more"] : testLines),
    testsCut ? [TESTS_CUT] : tests.length > 0 ? [] : [SECTION_WORDS.noTests[wording]],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join("\n"))
    .join("\n\n");
}
