import { useContext } from "react";
import type { Journey, JourneyStep } from "../../../analysis/journeys/schema.ts";
import { baseNameOf } from "../../../model/paths.ts";
import {
  gapPhrase,
  nameOf,
  originPhrase,
  type Phrase,
  SECTION_WORDS,
  stepPhrase,
  verdictPhrase,
} from "../../../report/wording/journeys.ts";
import { moduleHref, symbolHref } from "../../routes.ts";
import { useWording } from "../hooks.ts";
import { stepsOf } from "../pictures/spotlights.ts";
import { entering, type View } from "../view.ts";
import { GalaxyContext, Stepper, Title, To } from "./parts.tsx";
import { WordingChoice } from "./WordingChoice.tsx";

const said = (phrase: Phrase) =>
  [...phrase.entries()].map(([place, part]) =>
    typeof part === "string" ? (
      part
    ) : (
      <a key={place} href={symbolHref(part.id, part.file)}>
        <code>{nameOf(part)}</code>
      </a>
    ),
  );

export function JourneyPanel({ journey, step: current }: { journey: Journey; step: number }) {
  const { view } = useContext(GalaxyContext);
  const wording = useWording() ?? "easy";
  const { target, gap } = journey;
  const all = stepsOf(journey);
  const viewAt = (step: number): View => ({ ...view, at: undefined, step: step > 0 ? String(step) : undefined });
  const listOf = (steps: JourneyStep[], List: "ol" | "ul", heading?: string) =>
    steps.length > 0 && (
      <>
        {heading && <h3>{heading}</h3>}
        <List className="steps">
          {steps.map((step) => (
            <li key={step.id} aria-current={step === all[current - 1] ? "step" : undefined}>
              {said(stepPhrase(step, wording))}
              <To className="path" view={viewAt(all.indexOf(step) + 1)}>
                {step.file}:{step.line}
              </To>
              {step.snippet && <pre>{step.snippet}</pre>}
            </li>
          ))}
        </List>
      </>
    );
  return (
    <>
      <Title kind="Journey from Home">{baseNameOf(target.file)}</Title>
      <p>{said(verdictPhrase(journey, wording))}</p>
      {all.length > 0 && <Stepper noun="Step" at={current} last={all.length} viewAt={viewAt} />}
      <p>{said(originPhrase(journey, wording))}</p>
      {listOf(journey.steps, "ol")}
      {gap && (
        <>
          <p className="notice warn">{said(gapPhrase(journey, wording))}</p>
          {listOf(gap.frontier, "ul", SECTION_WORDS.frontier[wording])}
          {listOf(gap.approach, "ul", SECTION_WORDS.approach[wording])}
        </>
      )}
      <div className="actions">
        <To view={entering(view, target.file)}>Enter</To>
        <a href={moduleHref(target.file)}>Its page</a>
        <WordingChoice />
      </div>
    </>
  );
}
