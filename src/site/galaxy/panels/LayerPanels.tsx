import { useContext } from "react";
import { cycleHref, moduleHref, pageHref } from "../../routes.ts";
import { count } from "../../text/numbers.ts";
import { capitalised } from "../../text/wording.ts";
import type { SkyData } from "../sky-data.ts";
import { brightestFirst, GalaxyContext, StarRows, Title } from "./parts.tsx";

export function CyclePanel({ cycle }: { cycle: SkyData["cycles"][number] }) {
  const { sky } = useContext(GalaxyContext);
  return (
    <>
      <Title kind="Cycle">
        {capitalised(cycle.name)} of {count(cycle.stars.length, "module")}
      </Title>
      <p>{cycle.meaning}</p>
      <div className="actions">
        <a href={cycleHref(cycle.id)}>Where to cut it</a>
      </div>
      <h3>A shortest loop</h3>
      <ol className="steps">
        {cycle.loop.map(({ file, line, to }) => (
          <li key={file}>
            <a href={moduleHref(file)}>
              <code>
                {file}:{line}
              </code>
            </a>{" "}
            imports <code>{to || "."}</code>
          </li>
        ))}
      </ol>
      <StarRows
        title="Members"
        rows={brightestFirst(
          sky,
          cycle.stars.map((star) => ({ star })),
        )}
      />
    </>
  );
}

export function ChangesPanel({ changes: { changed, reached, others } }: { changes: NonNullable<SkyData["changes"]> }) {
  const { sky } = useContext(GalaxyContext);
  const noteOf = (names: string[]) => (names.length > 2 ? count(names.length, "symbol") : names.join(", "));
  return (
    <>
      <Title kind="Changes">
        {changed.length > 0 ? `${count(changed.length, "module")} changed` : "No module changed"}
      </Title>
      <p>
        Since the commit that this atlas was compared with.
        {others > 0 &&
          ` ${count(others, "other changed file")} cannot be shown: removed modules, manifests and assets have no star.`}
      </p>
      <div className="actions">
        <a href={pageHref("changes/")}>The whole report</a>
      </div>
      <StarRows title="Changed" rows={changed.map(({ star, names }) => ({ star, note: noteOf(names) }))} />
      <StarRows title="Reach a change" rows={brightestFirst(sky, reached)} />
    </>
  );
}
