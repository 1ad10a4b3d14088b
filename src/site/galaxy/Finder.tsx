import { type KeyboardEvent, useContext, useMemo, useState } from "react";
import { by } from "../../model/collections.ts";
import { baseNameOf } from "../../model/paths.ts";
import { count } from "../text/numbers.ts";
import { GalaxyContext } from "./panels/parts.tsx";
import type { Sky } from "./sky.ts";
import { focusedOn, movedTo } from "./view.ts";

const MOST_FOUND = 8;

interface Destination {
  kind: "cluster" | "star";
  id: string;
  name: string;
  detail: string;
  weight: number;
}

const placesIn = ({ clusters, stars }: Sky): Destination[] => [
  ...clusters
    .filter((cluster) => cluster.stars > 1)
    .map(
      ({ id, name, stars, test }): Destination => ({
        kind: "cluster",
        id,
        name,
        detail: `${id}, ${count(stars, "module")}`,
        weight: test ? -1 : stars,
      }),
    ),
  ...stars.map(
    ({ path, callers, test }): Destination => ({
      kind: "star",
      id: path,
      name: baseNameOf(path),
      detail: path,
      weight: test ? -1 : callers,
    }),
  ),
];

/** Those that hold every word: the ones named by the last word first, and then the weightiest. */
function find(places: Destination[], query: string): Destination[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const last = baseNameOf(words.at(-1) ?? "");
  const closeness = ({ name }: Destination) =>
    [name.toLowerCase().replace(/\.\w+$/, "") === last, name.toLowerCase().startsWith(last), true].indexOf(true);
  return places
    .filter(({ id, name }) => words.length > 0 && words.every((word) => `${id} ${name}`.toLowerCase().includes(word)))
    .sort(by(closeness, ({ weight }) => -weight))
    .slice(0, MOST_FOUND);
}

export function Finder({ onFound }: { onFound(): void }) {
  const { sky, view, go } = useContext(GalaxyContext);
  const [{ query, active }, setState] = useState({ query: "", active: 0 });
  const places = useMemo(() => placesIn(sky), [sky]);
  const found = useMemo(() => find(places, query), [places, query]);
  const clear = () => setState({ query: "", active: 0 });

  function flyTo({ kind, id }: Destination): void {
    go(kind === "star" ? focusedOn(view, id) : movedTo(view, { cluster: id }));
    clear();
    onFound();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    const place = found[active];
    if (step !== undefined && place) setState({ query, active: (active + step) % found.length });
    else if (event.key === "Enter" && place) flyTo(place);
    else if (event.key === "Escape" && query) clear();
    else return;
    event.preventDefault();
  }

  return (
    <div className="finder">
      <input
        type="text"
        role="combobox"
        aria-label="Find a star"
        aria-expanded={found.length > 0}
        aria-controls="found"
        aria-activedescendant={found.length > 0 ? `found-${active}` : undefined}
        placeholder="Find a star"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => setState({ query: target.value, active: 0 })}
        onKeyDown={onKeyDown}
        onBlur={clear}
      />
      <div id="found" role="listbox" aria-label="Matches" hidden={found.length === 0}>
        {found.map((place, index) => (
          <div
            key={place.kind + place.id}
            id={`found-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              flyTo(place);
            }}
          >
            {place.name} <small>{place.detail}</small>
          </div>
        ))}
      </div>
      {query.trim() && found.length === 0 && <p role="status">No module or component has that in its path.</p>}
    </div>
  );
}
