import { type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { StarSystem } from "../../views/galaxy/schema.ts";
import { chosenHome, rememberHome } from "../browser/home.ts";
import { markExplored } from "../learn/progress.ts";
import { Finder } from "./Finder.tsx";
import { Footer } from "./Footer.tsx";
import { useProgress, useStarFile, useView } from "./hooks.ts";
import { Panel } from "./panels/Panel.tsx";
import { GalaxyContext } from "./panels/parts.tsx";
import type { Picture } from "./pictures/picture.ts";
import { sceneOf, subjectOf, type ViewSubject, wantedBy } from "./scene.ts";
import type { Sky } from "./sky.ts";
import type { StarNote } from "./sky-data.ts";
import { Stage, type StageEvents } from "./stage/stage.ts";
import { homeIn } from "./starts.ts";
import { Toolbar } from "./Toolbar.tsx";
import { backFrom, entering, focusedOn, hashOf, movedTo, poseOf, poseText, type View } from "./view.ts";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number> = { "+": 0.8, "=": 0.8, "-": 1.25 };
/** Safari allows a page only so many changes of address a minute. */
const SETTLING_MS = 300;

/** The module that a subject counts as a visit to. */
function visitedBy(sky: Sky, subject: ViewSubject): string | undefined {
  if (subject.kind === "system") return sky.star(subject.star).path;
  return subject.kind === "tour" ? subject.tour.stops[subject.stop - 1]?.file : undefined;
}

/** The camera flies when this changes. Colours and the language's focus move nothing. */
const placeOf = (view: View): string =>
  hashOf({ ...view, colour: undefined, language: undefined, symbol: undefined, at: undefined });

/** The bodies in the order that the keyboard goes through them. */
const roundOf = ({ bodies, space }: Picture): string[] =>
  bodies
    .filter(({ id }) => id !== space)
    .sort((a, b) => b.glow - a.glow || b.radius - a.radius)
    .map(({ id }) => id);

export default function Explorer({ sky, onNoWebGl }: { sky: Sky; onNoWebGl(): void }) {
  const [chosen, setChosen] = useState(() => chosenHome(sky.homes.map(({ file }) => file)));
  const [view, go] = useView(sky, chosen);
  const progress = useProgress();
  const home = homeIn(sky, view, chosen);
  const wanted = wantedBy(sky, view);
  const note = useStarFile<StarNote>("notes", view.focus ? undefined : wanted.note);
  const system = useStarFile<StarSystem>("systems", wanted.system);
  const subject = useMemo(() => subjectOf(sky, view, { home, note, system }), [sky, view, home, note, system]);
  const scene = useMemo(() => sceneOf(sky, view, subject, progress, home), [sky, view, subject, progress, home]);
  const surroundings = useMemo(() => ({ sky, view, go, home }), [sky, view, go, home]);

  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const stage = useRef<Stage>(undefined);
  const settling = useRef(0);
  const last = useRef<{ view?: View; place?: string; space?: string }>({});

  const { space } = scene.picture;
  const select = (id?: string) =>
    go(space ? entering(view, space, id === space ? undefined : id) : focusedOn(view, id));
  const onPick = useEffectEvent<StageEvents["onPick"]>(({ body, caption }) => {
    if (caption && !space) go(movedTo(view, { cluster: caption }));
    else if (body || view.focus || view.symbol) select(body);
  });
  const onOpen = useEffectEvent((id: string) => space || go(entering(view, id)));
  const onMove = useEffectEvent<StageEvents["onMove"]>((pose) => {
    clearTimeout(settling.current);
    settling.current = window.setTimeout(
      () => history.replaceState(null, "", hashOf({ ...view, at: poseText(pose) })),
      SETTLING_MS,
    );
  });

  useEffect(() => {
    if (!canvas.current || !labels.current) return;
    try {
      stage.current = new Stage(canvas.current, labels.current, { onPick, onOpen, onMove });
    } catch {
      onNoWebGl();
    }
    return () => stage.current?.dispose();
  }, [onNoWebGl]);

  useEffect(() => {
    if (subject.kind === "waiting") return;
    const { picture } = scene;
    const [pose, place, before] = [poseOf(view), `${placeOf(view)} ${home} `, last.current];
    last.current = { view, place, space: picture.space };
    if (view !== before.view) clearTimeout(settling.current);
    stage.current?.show(picture);
    if (pose && view !== before.view) stage.current?.flyTo(pose);
    else if (place !== before.place) stage.current?.fit(picture.space !== before.space);
    // A link that has just been used is gone, and the keyboard's focus with it.
    if (before.view && view !== before.view && document.activeElement === document.body)
      canvas.current?.focus({ preventScroll: true });
  }, [scene, view, subject, home]);

  const visited = visitedBy(sky, subject);
  useEffect(() => {
    if (visited) markExplored(visited);
  }, [visited]);

  function fitAgain(): void {
    clearTimeout(settling.current);
    history.replaceState(null, "", hashOf({ ...view, at: undefined }));
    stage.current?.fit(true);
  }

  function onSkyKey(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const [arrow, zoom] = [ARROWS[key], ZOOMS[key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && shiftKey) stage.current?.nudge({ right: arrow[0] * 0.1, up: arrow[1] * 0.1 });
    else if (arrow) stage.current?.nudge({ turn: arrow[0] * 0.12, tilt: -arrow[1] * 0.08 });
    else if (zoom) stage.current?.nudge({ zoom });
    else if (key === "0") fitAgain();
    else if (key === "/") root.current?.querySelector("input")?.focus();
    else if (key === "Enter" && view.focus) go(entering(view, view.focus));
    else if (key === "n" || key === "p") {
      const round = roundOf(scene.picture);
      const at = round.indexOf(view.symbol ?? view.focus ?? "");
      select(round.at(key === "n" ? (at + 1) % round.length : Math.max(at, 0) - 1));
    } else return;
    event.preventDefault();
  }

  function onEscape({ key, defaultPrevented }: KeyboardEvent): void {
    if (key === "Escape" && !defaultPrevented && !document.querySelector(":popover-open")) go(backFrom(view));
  }

  return (
    <GalaxyContext value={surroundings}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys that its controls pass up. */}
      <div className="explorer" ref={root} onKeyDown={onEscape}>
        <Toolbar
          colouring={scene.colouring.name}
          onHome={(path) => {
            rememberHome(path);
            setChosen(path);
            // Another Home has other steps and stops.
            go({ ...view, home: path, tour: view.tour && "0", stop: undefined, step: undefined, at: undefined });
          }}
        >
          <Finder onFound={() => canvas.current?.focus({ preventScroll: true })} />
        </Toolbar>
        <div className="galaxy-sky">
          <canvas
            ref={canvas}
            tabIndex={0}
            aria-label="The galaxy"
            aria-describedby="galaxy-keys"
            onKeyDown={onSkyKey}
          />
          <div className="galaxy-labels" ref={labels} aria-hidden="true" />
        </div>
        {subject.kind !== "sky" && <Panel subject={subject} />}
        <Footer scene={scene} onZoom={(zoom) => stage.current?.nudge({ zoom })} onFit={fitAgain} />
      </div>
    </GalaxyContext>
  );
}
