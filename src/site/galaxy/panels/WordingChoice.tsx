import { chooseWording } from "../../browser/wording.ts";
import { useWording } from "../hooks.ts";

const CHOICES = [
  ["easy", "Easy"],
  ["expert", "Expert"],
] as const;

export function WordingChoice() {
  const chosen = useWording() ?? "easy";
  return (
    <fieldset className="choice" aria-label="Wording">
      {CHOICES.map(([wording, label]) => (
        <button key={wording} type="button" aria-pressed={wording === chosen} onClick={() => chooseWording(wording)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}
