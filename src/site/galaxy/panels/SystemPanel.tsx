import { useContext } from "react";
import { symbolId } from "../../../model/ids.ts";
import { baseNameOf } from "../../../model/paths.ts";
import type { Planet, StarSystem } from "../../../views/galaxy/schema.ts";
import { moduleHref, symbolHref } from "../../routes.ts";
import { count, number } from "../../text/numbers.ts";
import { capitalised } from "../../text/wording.ts";
import { callsIn, orbitName } from "../pictures/system-picture.ts";
import { entering, focusedOn, movedTo } from "../view.ts";
import { GalaxyContext, Possible, Rows, StarRows, Title, To } from "./parts.tsx";

function PlanetRows({
  title,
  path,
  rows,
}: {
  title: string;
  path: string;
  rows: { planet: Planet; certain?: boolean }[];
}) {
  const { view } = useContext(GalaxyContext);
  return (
    <Rows title={title}>
      {rows.map(({ planet: { name, kind }, certain = true }) => (
        <li key={name}>
          <To view={entering(view, path, symbolId(path, name))}>
            <code>{name}</code>
          </To>{" "}
          {certain ? <small>{kind}</small> : <Possible />}
        </li>
      ))}
    </Rows>
  );
}

export function SystemPanel({ star, system }: { star: number; system: StarSystem }) {
  const { sky, view } = useContext(GalaxyContext);
  const { path } = sky.star(star);
  const orbits = [...system.orbits.entries()].sort(([, a], [, b]) => (a.depth ?? Infinity) - (b.depth ?? Infinity));
  return (
    <>
      <Title kind="Inside a module">{baseNameOf(path)}</Title>
      <p className="path">{path}</p>
      <p>
        {system.planets.length === 0
          ? "It declares no symbols."
          : `${count(system.planets.length, "symbol")}. Certain calls within the module lead inward, one orbit for each call. Nothing here is known to call those at depth 0.`}
      </p>
      <div className="actions">
        <To className="primary" view={focusedOn(view, path)}>
          Back to the galaxy
        </To>
        <a href={moduleHref(path)}>Its page</a>
      </div>
      {orbits.map(([index, { depth }]) => (
        <PlanetRows
          key={index}
          title={capitalised(orbitName(depth, sky.deepestOrbit))}
          path={path}
          rows={system.planets.flatMap((planet) => (planet.orbit === index ? { planet } : []))}
        />
      ))}
    </>
  );
}

export function PlanetPanel({ star, system, planet }: { star: number; system: StarSystem; planet: Planet }) {
  const { sky, view } = useContext(GalaxyContext);
  const { path, name } = sky.star(star);
  const id = symbolId(path, planet.name);
  const calls = callsIn(system);
  return (
    <>
      <Title kind={<To view={entering(view, path)}>{name}</To>}>{planet.name}</Title>
      <p className="path">
        {path}:{planet.line}
      </p>
      <p className="tags">
        <span className="tag">{planet.kind}</span>
        <span className="tag">{count(planet.lines, "line")}</span>
        <span className="tag">{count(planet.callers, "outside caller")}</span>
      </p>
      <div className="actions">
        <To className="primary" view={movedTo(view, { impact: id })}>
          Show its impact
        </To>
        <a href={symbolHref(id, path)}>Read it</a>
      </div>
      <PlanetRows
        title="It calls, in this module"
        path={path}
        rows={calls.flatMap(({ from, to, certain }) => (from === planet ? { planet: to, certain } : []))}
      />
      <PlanetRows
        title="Called, in this module, by"
        path={path}
        rows={calls.flatMap(({ from, to, certain }) => (to === planet ? { planet: from, certain } : []))}
      />
    </>
  );
}

export function ImpactPanel({ star, planet: { name, impact, impacted, cut } }: { star: number; planet: Planet }) {
  const { sky, view } = useContext(GalaxyContext);
  const { path } = sky.star(star);
  const id = symbolId(path, name);
  const rows = impact.map(([reached, , depth, certain]) => ({
    star: reached,
    certain: certain === 1,
    note: count(depth, "step"),
  }));
  return (
    <>
      <Title kind="Impact">{name}</Title>
      <p className="path">{path}</p>
      <p>
        {impacted === 0 ? "No other module" : `${cut ? "At least " : ""}${count(impacted, "other module")}`} can reach
        it within {sky.impactDepth} steps of calling, naming or extending. Unresolved calls cannot be followed.
        {impacted > impact.length && ` The nearest ${number(impact.length)} are lit, certain ones first.`}
      </p>
      <div className="actions">
        <To view={entering(movedTo(view, {}), path, id)}>Its module</To>
        <a href={symbolHref(id, path)}>Read it</a>
      </div>
      <StarRows title="A change can break" rows={rows} total={impacted} />
    </>
  );
}
