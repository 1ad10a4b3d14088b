import { useCallback, useEffect, useMemo, useState } from "react";
import { moduleHref, pageHref } from "../routes.ts";
import type Explorer from "./Explorer.tsx";
import { useFile } from "./hooks.ts";
import { openSky } from "./sky.ts";
import type { SkyData } from "./sky-data.ts";
import { viewOf } from "./view.ts";

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** Fetches three.js and the sky, but only where they can be drawn. */
export default function Galaxy() {
  const [canDraw, setCanDraw] = useState(hasWebGl);
  const [code, setCode] = useState<{ Explorer?: typeof Explorer; failed?: boolean }>({});
  const { data, failed } = useFile<SkyData>(canDraw ? "sky" : undefined);
  const sky = useMemo(() => data && openSky(data), [data]);
  const onNoWebGl = useCallback(() => setCanDraw(false), []);
  useEffect(() => {
    if (!canDraw) return;
    import("./Explorer.tsx").then(
      (loaded) => setCode({ Explorer: loaded.default }),
      () => setCode({ failed: true }),
    );
  }, [canDraw]);

  if (canDraw && sky && code.Explorer) return <code.Explorer sky={sky} onNoWebGl={onNoWebGl} />;
  if (canDraw && !failed && !code.failed) return <p className="galaxy-wait">Loading the galaxy…</p>;
  const { focus, enter, journey, tour } = viewOf(location.hash);
  const path = enter ?? focus ?? journey;
  return (
    <p className="galaxy-instead" role="status">
      {canDraw ? "The galaxy could not be fetched." : "The galaxy needs WebGL, which this browser doesn't offer."}{" "}
      <a href={pageHref("map/")}>The map</a> shows the same modules, and so does the table below.{" "}
      {path && <a href={moduleHref(path)}>Open {path}</a>}
      {tour && <a href={pageHref("learn/")}>Take the guided tour as plain pages</a>}
    </p>
  );
}
