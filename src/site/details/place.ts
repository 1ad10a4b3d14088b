// A browser returns the reader to a height in the page as it first arrives, which is shorter than the one they left.
// So each entry of the history keeps its own place, and it is restored once the page is whole.

/** A landmark's position among them all, and how far below the window's top it starts. */
type Spot = [landmark: number, top: number];

interface ReadingPosition {
  spot: Spot;
  /** Whether each fold is open. */
  folds: boolean[];
}

/** Safari refuses more than a few changes of the history's state in a second. */
const SAVE_AFTER_MS = 350;

/** The page has all of these from the start. */
const landmarks = (): Element[] => [...document.querySelectorAll("main :is(h1, h2, .symbols > section)")];
const folds = (): HTMLDetailsElement[] => [...document.querySelectorAll<HTMLDetailsElement>("main details")];

/** The first landmark that starts in the window, or else the last above it. */
function currentSpot(): Spot {
  let above: Spot = [0, 0];
  for (const [at, landmark] of landmarks().entries()) {
    const { top } = landmark.getBoundingClientRect();
    if (top >= 0) return top < innerHeight || at === 0 ? [at, top] : above;
    above = [at, top];
  }
  return above;
}

function goTo([landmark, top]: Spot): void {
  scrollBy(0, (landmarks()[landmark]?.getBoundingClientRect().top ?? top) - top);
}

function save(): void {
  const place: ReadingPosition = { spot: currentSpot(), folds: folds().map(({ open }) => open) };
  history.replaceState({ place }, "");
}

function restore(place: ReadingPosition): void {
  const present = folds();
  if (present.length === place.folds.length) for (const [at, fold] of present.entries()) fold.open = !!place.folds[at];
  goTo(place.spot);
}

function saveFromNowOn(): void {
  let timer: number | undefined;
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(save, SAVE_AFTER_MS);
  };
  for (const type of ["scroll", "toggle"]) addEventListener(type, saveSoon, { capture: true, passive: true });
  addEventListener("click", ({ target }) => (target as Element).closest("a") && save(), { capture: true });
  addEventListener("beforeunload", save);
}

/** Call it as the page opens. It gives a function that lets the page grow without the reader losing their place. */
export function holdPlace(): (grow: () => void) => void {
  const left: ReadingPosition | undefined = history.state?.place;
  let hasMoved = false;
  const noteMove = (): void => {
    hasMoved = true;
  };
  for (const type of ["wheel", "touchmove", "keydown", "pointerdown"])
    addEventListener(type, noteMove, { once: true, passive: true });

  return (grow) => {
    const spot = currentSpot();
    grow();
    const target = document.querySelector(":target");
    if (left && !hasMoved) restore(left);
    else if (target && !hasMoved) target.scrollIntoView();
    else goTo(spot);
    saveFromNowOn();
  };
}
