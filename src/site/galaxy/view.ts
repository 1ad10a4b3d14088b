/** The point looked at, the distance from it, and the camera's turn and tilt. */
export type Pose = [x: number, y: number, z: number, distance: number, turn: number, tilt: number];

/** At most one of these is lit at a time. */
export const LAYERS = ["cycle", "journey", "impact", "changes", "tour"] as const;

const PLACES = [...LAYERS, "stop", "step", "cluster", "focus", "enter", "symbol", "at"] as const;
const KEYS = [...PLACES, "home", "colour", "language", "tests"] as const;

/** All that the reader sees, as it stands in the address's hash. */
export type View = { [Key in (typeof KEYS)[number]]?: string };

export function viewOf(hash: string): View {
  const given = new URLSearchParams(hash.replace(/^#/, ""));
  return Object.fromEntries(KEYS.flatMap((key) => (given.get(key) ? [[key, given.get(key)]] : [])));
}

export function hashOf(view: View): string {
  const readable = (value: string) => encodeURIComponent(value).replaceAll("%2F", "/").replaceAll("%2C", ",");
  return `#${KEYS.flatMap((key) => (view[key] ? `${key}=${readable(view[key])}` : [])).join("&")}`;
}

/** Goes somewhere else, and keeps how things are shown. */
export const movedTo = ({ home, colour, language, tests }: View, place: View): View => ({
  home,
  colour,
  language,
  tests,
  ...place,
});

/** Selects a star, or none. A layer stays beneath it, to come back to. */
export const focusedOn = (view: View, focus?: string): View => ({
  ...view,
  focus,
  cluster: undefined,
  enter: undefined,
  symbol: undefined,
  at: undefined,
});

export const entering = (view: View, enter: string, symbol?: string): View => ({ ...focusedOn(view), enter, symbol });

export function poseOf({ at }: View): Pose | undefined {
  const parts = at?.split(",").map(Number) ?? [];
  return parts.length === 6 && parts.every(Number.isFinite) && (parts[3] ?? 0) > 0 ? (parts as Pose) : undefined;
}

export const poseText = (pose: Pose): string => pose.map((part) => Number(part.toFixed(2))).join(",");

/** One step out: from a symbol to its system, to its star, to the layer beneath, to the whole sky, to all languages. */
export function backFrom(view: View): View {
  if (view.enter) return view.symbol ? entering(view, view.enter) : focusedOn(view, view.enter);
  if (view.focus) return focusedOn(view);
  return view.cluster || LAYERS.some((layer) => view[layer])
    ? movedTo(view, {})
    : { ...movedTo(view, {}), home: undefined, language: undefined };
}
