import type { CandidateTest, Journey, JourneyStart, JourneyStep, Spot } from "../../analysis/journeys/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { isInside } from "../../model/paths.ts";
import { isConvention, runsOn } from "../../model/rules.ts";

// What the terminal and the site say alike of a journey.

export const WORDINGS = ["easy", "expert"] as const;
export type Wording = (typeof WORDINGS)[number];

/** A sentence in which code is named by spots, so that a page can link them. */
export type Phrase = (string | Spot)[];

export const nameOf = ({ id, file }: Spot): string => (id === file ? file : qualifiedNameOf(id, file));

export const sourceOf = ({ from, file }: JourneyStep): Spot => ({ id: from, file });
const destinationOf = ({ to, toFile }: JourneyStep): Spot => ({ id: to, file: toFile });

export const startName = ({ labels, target, file }: JourneyStart): string => labels[0] ?? nameOf({ id: target, file });

export function stepPhrase(step: JourneyStep, wording: Wording): Phrase {
  const [from, to] = [sourceOf(step), destinationOf(step)];
  const { kind, certain, timing, named } = step;
  if (wording === "expert") {
    const verb = {
      call: step.decorator ? "decorator" : runsOn(step.rule) ? "flow" : "call",
      import: `${timing ?? "load"} import`,
      override: "dispatch",
      reference: "reference",
    };
    return [
      from,
      " → ",
      to,
      ` (${certain ? "" : "possible "}${verb[kind]}${named ? ` of ${named}` : ""}, ${step.rule})`,
    ];
  }
  const who: Phrase = from.id === from.file && kind !== "import" ? ["Top-level code in ", from] : [from];
  if (step.decorator) return [from, certain ? " is decorated with " : " may be decorated with ", to, "."];
  // No line of the source makes such a call, so the sentence says who does.
  if (kind === "call" && isConvention(step.rule))
    return [`By a convention of ${step.rule.split("/")[0]}, `, from, certain ? " leads to " : " may lead to ", to, "."];
  if (step.rule === "job-step") return [from, " has the step ", to, "."];
  if (runsOn(step.rule)) return [from, certain ? " runs on into " : " may run on into ", to, "."];
  if (kind === "call")
    return [...who, certain ? " calls " : " may call ", to, nameOf(from) === nameOf(to) ? ` in ${to.file}.` : "."];
  if (kind === "override") return [...who, " calls a method that ", to, " overrides, so it may end up there."];
  if (kind === "reference") return [...who, " uses ", to, " as a value, so other code may call it."];
  if (timing === "type") return [from, " uses only the types of ", to, ", which runs none of its code."];
  const verb = certain ? "imports" : "may import";
  // A build condition may leave a file out of its package, so this says no more than that it is there.
  if (named !== undefined && isInside(to.file, named))
    return [from, ` ${verb} the ${named ? `package ${named}` : "root package"}, which holds `, to, "."];
  if (named !== undefined) return [from, ` ${verb} ${named}, which loads `, to, "."];
  return [from, ` ${verb} `, to, timing === "deferred" ? " when it runs." : "."];
}

export function originPhrase({ start, origin }: Journey, wording: Wording): Phrase {
  const file = { id: start.file, file: start.file };
  const easy = wording === "easy";
  const label = start.labels.join(", ");
  if (start.kind === "route")
    return easy ? [`A request for ${label || "a route"} arrives at `, origin, "."] : [`Route ${label}: `, origin];
  if (start.kind === "screen")
    return easy ? [`A visit to ${label} shows `, origin, "."] : [`Screen ${label}: `, origin];
  if (start.kind === "task")
    return easy ? [`A framework runs ${label ? `${label} through ` : ""}`, origin, "."] : [`Entry ${label}: `, origin];
  if (origin.id === start.target) return easy ? ["It starts in ", origin, "."] : ["Start: ", origin];
  if (start.kind === "library" || start.kind === "subpackage" || origin.file !== start.file)
    return easy
      ? ["A program that uses ", file, " can use ", origin, ", which is public."]
      : ["Public export of ", file, ": ", origin];
  return easy ? ["It starts at ", origin, " in ", file, "."] : ["Start: ", origin, " in ", file];
}

export function verdictPhrase({ start, target, complete, steps }: Journey, wording: Wording): Phrase {
  const from = start.labels[0] ?? { id: start.target, file: start.file };
  if (wording === "expert")
    return [complete ? `Complete, ${plural(steps.length, "step")}: ` : "No certain route: ", from, " → ", target];
  if (!complete) return ["No proven route leads from ", from, " to ", target, "."];
  if (steps.length === 0) return [target, " is right at the start."];
  return [
    "From ",
    from,
    `, ${plural(steps.length, "proven step")} ${steps.length === 1 ? "leads" : "lead"} to `,
    target,
    ".",
  ];
}

/** Where a journey that is not complete breaks. */
export function gapPhrase({ origin, steps, gap, target }: Journey, wording: Wording): Phrase {
  const last = steps.at(-1);
  const at = gap?.frontier[0] ? sourceOf(gap.frontier[0]) : last ? destinationOf(last) : origin;
  const easy = wording === "easy";
  if (gap?.reason === "possible")
    return easy
      ? ["The proof ends at ", at, ". From there, the source alone cannot tell what runs next."]
      : ["Breaks at ", at, ": only possible edges lead on."];
  if (gap?.reason === "types")
    return easy
      ? ["Only the types of ", target, " are used from here, and types are gone before the program runs."]
      : ["Breaks at ", at, ": the import is erased."];
  const top = gap?.approach[0] ? sourceOf(gap.approach[0]) : target;
  return easy
    ? [
        "Nothing on the way from this start calls or imports ",
        top,
        ". It may be loaded by name, or have another way in.",
      ]
    : ["Breaks above ", top, ": no certain or possible edge joins it to the start."];
}

export const SECTION_WORDS: Record<"frontier" | "approach" | "tests" | "noTests", Record<Wording, string>> = {
  frontier: { easy: "It might go on like this, but none of it is proven", expert: "Frontier of possible edges" },
  approach: { easy: "The last stretch is known", expert: "Certain steps into the target" },
  tests: {
    easy: "Tests worth trying after a change here. They come near this code, and may not run it",
    expert: "Candidate tests: in the target's impact, not coverage",
  },
  noTests: { easy: "No test comes within three steps of this code.", expert: "No test within 3 hops." },
};

/** What the bounds left out of a gap's frontier, if anything. */
export function frontierNote({ omittedFrontier, frontierCut }: NonNullable<Journey["gap"]>): string | undefined {
  if (omittedFrontier) return `and ${frontierCut ? "at least " : ""}${omittedFrontier} more`;
  return frontierCut && "and perhaps more: the search stopped early";
}

export const TESTS_CUT = "So much leads here that the search for tests stopped early. Others may be as near.";

export const testNote = ({ hops, certain }: CandidateTest): string =>
  `${certain ? "" : "possibly, "}${hops === 1 ? "direct" : `${hops} hops`}`;
