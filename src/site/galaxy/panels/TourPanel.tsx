import { Fragment, useContext } from "react";
import { baseNameOf } from "../../../model/paths.ts";
import type { Stop, Tour } from "../../../views/learn/schema.ts";
import { pageHref, symbolHref } from "../../routes.ts";
import { count } from "../../text/numbers.ts";
import { useWording } from "../hooks.ts";
import { entering, movedTo, type View } from "../view.ts";
import { Checks } from "./Checks.tsx";
import { GalaxyContext, Possible, Sentence, StarRows, Stepper, Title, To } from "./parts.tsx";
import { WordingChoice } from "./WordingChoice.tsx";

function Brief({ stop }: { stop: Stop & { learnAt?: string } }) {
  const { sky, view } = useContext(GalaxyContext);
  const { file, kind, lines, summary, why, declaration, request, comesIn, goesOut } = stop;
  const rowsOf = (files: string[]) => files.flatMap((path) => sky.starOf(path) ?? []).map((star) => ({ star }));
  return (
    <>
      <p className="path">{file}</p>
      <p className="tags">
        <span className="tag accent">{kind}</span>
        <span className="tag">{count(lines, "line")}</span>
      </p>
      <Sentence text={summary} />
      <Sentence text={why[useWording() ?? "easy"]} />
      {request && request.way.length > 0 && (
        <p className="quiet">
          {request.way.map(({ id, name, certain }, at) => (
            <Fragment key={id}>
              {at > 0 && " → "}
              <code>{name}</code> {at > 0 && !certain && <Possible />}
            </Fragment>
          ))}
        </p>
      )}
      {declaration && <pre>{declaration.signature}</pre>}
      <div className="actions">
        <a href={stop.learnAt ?? symbolHref(declaration?.id ?? file, file)}>Learn this</a>
        <To view={entering(view, file)}>Enter</To>
        <WordingChoice />
      </div>
      <Checks file={file} />
      <StarRows title="Used by" rows={rowsOf(comesIn.files)} total={comesIn.total} />
      <StarRows title="It uses" rows={rowsOf(goesOut.files)} total={goesOut.total} />
    </>
  );
}

/** Stop 0 is the introduction, where the reader chooses a wording. */
export function TourPanel({ tour: { stops, endpoint }, stop: current }: { tour: Tour; stop: number }) {
  const { view } = useContext(GalaxyContext);
  const stop = stops[current - 1];
  const viewAt = (at: number): View => movedTo(view, { tour: String(at) });
  return (
    <>
      <Title kind="Guided tour">
        {stop ? baseNameOf(stop.file) : "From the entry point through the central modules"}
      </Title>
      <Stepper noun="Stop" at={current} last={stops.length} viewAt={viewAt} />
      {stop ? (
        <Brief stop={stop} />
      ) : (
        <>
          {endpoint && (
            <p>
              It follows one request: <code>{endpoint.name}</code>.
            </p>
          )}
          <p>Easy explains each stop in plain words. Expert uses the graph's own terms.</p>
          <WordingChoice />
          <ol className="steps">
            {stops.map(({ file, kind }, index) => (
              <li key={file}>
                <To view={viewAt(index + 1)}>
                  <code>{file}</code>
                </To>{" "}
                <small>{kind}</small>
              </li>
            ))}
          </ol>
        </>
      )}
      {current === stops.length && (
        <p className="notice">
          That is the last stop. Passing a stop's quiz lights its star. See{" "}
          <a href={pageHref("learn/")}>what to learn next</a>.
        </p>
      )}
    </>
  );
}
