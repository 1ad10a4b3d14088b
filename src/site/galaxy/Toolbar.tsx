import { type ReactNode, useContext, useState } from "react";
import { count } from "../text/numbers.ts";
import { capitalised } from "../text/wording.ts";
import { GalaxyContext, To } from "./panels/parts.tsx";
import { COLOURINGS, type ColouringName, whyNoChurn } from "./pictures/colours.ts";
import { hashOf, LAYERS, movedTo, type View, viewOf } from "./view.ts";

const MOST_CYCLES = 30;
const OPEN_LAYERS = {
  journey: "A journey",
  impact: "A symbol's impact",
  tour: "The guided tour",
  cycle: "A cycle",
  changes: "",
};

interface ChoiceProps {
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChoose(value: string): void;
}

function Choice({ label, value, options, onChoose }: ChoiceProps) {
  return (
    <label>
      <span>{label}</span>
      <select value={value} onChange={({ target }) => onChoose(target.value)}>
        {options.map(([id, text]) => (
          <option key={id} value={id}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  colouring: ColouringName;
  onHome(home: string): void;
  children: ReactNode;
}

export function Toolbar({ colouring, onHome, children }: Props) {
  const { sky, view, go, home = "" } = useContext(GalaxyContext);
  const [isOpen, setOpen] = useState(false);
  /** The camera stays where the reader has put it. */
  const set = (change: View) => go({ ...view, at: viewOf(location.hash).at, ...change });

  const lit = LAYERS.find((layer) => view[layer]);
  const litHash = hashOf(lit ? { [lit]: view[lit] } : {});
  const layers: ChoiceProps["options"] = [
    ["#", "Nothing"],
    ...(sky.changes ? [[hashOf({ changes: "1" }), "The latest changes"] as const] : []),
    ...sky.cycles
      .slice(0, MOST_CYCLES)
      .map(
        ({ id, name, stars }) =>
          [
            hashOf({ cycle: id }),
            `${capitalised(name)}, ${count(stars.length, "module")}: ${sky.stars[stars[0] ?? -1]?.name}`,
          ] as const,
      ),
  ];
  if (lit && !layers.some(([hash]) => hash === litHash)) layers.push([litHash, OPEN_LAYERS[lit] || "Changes"]);

  return (
    <div className="galaxy-tools">
      {children}
      <button type="button" className="unfold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Options
      </button>
      <div className={isOpen ? "options open" : "options"}>
        <Choice
          label="Colour"
          value={view.colour === "churn" ? "churn" : colouring}
          options={Object.entries(COLOURINGS).map(([id, label]) => [
            id,
            id === "churn" && whyNoChurn(sky) ? `${label} (not known)` : label,
          ])}
          onChoose={(colour) => set({ colour: colour === "component" ? undefined : colour })}
        />
        {layers.length > 1 && (
          <Choice
            label="Light up"
            value={litHash}
            options={layers}
            onChoose={(hash) => go(movedTo(view, viewOf(hash)))}
          />
        )}
        {sky.languages.length > 1 && (
          <Choice
            label="Language"
            value={view.language ?? ""}
            options={[["", "All"], ...sky.languages.map(({ id, label }) => [id, label] as const)]}
            onChoose={(language) => set({ language: language || undefined })}
          />
        )}
        {sky.homes.length > 1 && (
          <Choice
            label="Home"
            value={home}
            options={sky.homes.map(({ file, name }) => [file, name ? `${name}: ${file}` : file])}
            onChoose={onHome}
          />
        )}
        {sky.stars.some(({ test }) => test) && (
          <label>
            <input
              type="checkbox"
              checked={view.tests === "1"}
              onChange={({ target }) => set({ tests: target.checked ? "1" : undefined, at: undefined })}
            />
            <span>Tests</span>
          </label>
        )}
      </div>
      {sky.tours.length > 0 && (
        <To className="flight" view={movedTo(view, { tour: "0", language: undefined })}>
          Guided tour
        </To>
      )}
    </div>
  );
}
