import { useContext } from "react";
import type { ViewSubject } from "../scene.ts";
import { backFrom } from "../view.ts";
import { JourneyPanel } from "./JourneyPanel.tsx";
import { ChangesPanel, CyclePanel } from "./LayerPanels.tsx";
import { GalaxyContext, Title, To } from "./parts.tsx";
import { ClusterPanel, StarPanel } from "./StarPanel.tsx";
import { ImpactPanel, PlanetPanel, SystemPanel } from "./SystemPanel.tsx";
import { TourPanel } from "./TourPanel.tsx";

function Contents({ subject }: { subject: ViewSubject }) {
  const { view } = useContext(GalaxyContext);
  switch (subject.kind) {
    case "star":
      return <StarPanel key={subject.star} {...subject} />;
    case "cluster":
      return <ClusterPanel key={subject.cluster.id} {...subject} />;
    case "system":
      return subject.planet ? <PlanetPanel {...subject} planet={subject.planet} /> : <SystemPanel {...subject} />;
    case "impact":
      return <ImpactPanel {...subject} />;
    case "journey":
      return <JourneyPanel {...subject} />;
    case "cycle":
      return <CyclePanel {...subject} />;
    case "changes":
      return <ChangesPanel {...subject} />;
    case "tour":
      return <TourPanel {...subject} />;
    case "missing":
    case "home":
    case "language":
      return (
        <>
          <Title kind="Galaxy">Nothing to light up</Title>
          <p>{subject.why}</p>
          {subject.kind !== "missing" && (
            <div className="actions">
              <To className="primary" view={{ ...view, [subject.kind]: undefined, at: undefined }}>
                {subject.kind === "home" ? "Start from today's Home" : "Show all languages"}
              </To>
            </div>
          )}
        </>
      );
    default:
      return <p className="quiet">Fetching…</p>;
  }
}

/** It stands beside the sky, or beneath it on a phone, and never over it. */
export function Panel({ subject }: { subject: ViewSubject }) {
  const { view, go } = useContext(GalaxyContext);
  return (
    <section className="galaxy-panel" aria-label="Details" aria-live="polite" tabIndex={0}>
      <button type="button" className="close" aria-label="Close" onClick={() => go(backFrom(view))}>
        ×
      </button>
      <Contents subject={subject} />
    </section>
  );
}
