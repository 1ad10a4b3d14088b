import type { Scene } from "./scene.ts";

interface Props {
  scene: Scene;
  onZoom(factor: number): void;
  onFit(): void;
}

export function Footer({ scene: { legend, colouring, picture }, onZoom, onFit }: Props) {
  const isSystem = picture.space !== "";
  const atRest = isSystem
    ? "Size is lines, and glow is outside callers"
    : "Each star is a module: size is lines, glow is callers";
  const note = (!isSystem && colouring.note) || (picture.arcs.length > 0 && !isSystem ? undefined : atRest);
  return (
    <div className="galaxy-foot">
      <ul aria-label="Legend" tabIndex={0}>
        {note && <li>{note}</li>}
        {[...legend.entries()].map(([place, { colour, label, light }]) => (
          <li key={place}>
            <i style={{ background: colour, opacity: light }} /> {label}
          </li>
        ))}
        {picture.arcs.some(({ dashed }) => dashed) && (
          <li>
            <i className="dashed" /> only possible
          </li>
        )}
      </ul>
      <button type="button" aria-label="Zoom out" onClick={() => onZoom(1.4)}>
        −
      </button>
      <button type="button" aria-label="Zoom in" onClick={() => onZoom(1 / 1.4)}>
        +
      </button>
      <button type="button" onClick={onFit}>
        Fit
      </button>
      <button type="button" aria-label="How to move" popoverTarget="galaxy-keys">
        ?
      </button>
    </div>
  );
}
