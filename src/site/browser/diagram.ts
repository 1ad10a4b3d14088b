/** Pointing at a box, or tabbing to it, fades all but its own arrows and neighbours. */
function spotlight(diagram: SVGElement, target: EventTarget | null): void {
  const node = target instanceof Element ? target.closest<SVGElement>("[data-node]")?.dataset.node : undefined;
  const near = new Set([node]);
  for (const edge of diagram.querySelectorAll<SVGElement>("[data-from]")) {
    const { from, to } = edge.dataset;
    const touches = from === node || to === node;
    edge.classList.toggle("lit", touches);
    if (touches) near.add(from).add(to);
  }
  for (const box of diagram.querySelectorAll<SVGElement>("[data-node]")) {
    box.classList.toggle("lit", near.has(box.dataset.node));
  }
  diagram.classList.toggle("spotlit", node !== undefined);
}

for (const frame of document.querySelectorAll<HTMLElement>(".diagram .scroll")) {
  const diagram = frame.querySelector("svg");
  if (!diagram) continue;
  for (const type of ["pointerover", "focusin"])
    frame.addEventListener(type, ({ target }) => spotlight(diagram, target));
  for (const type of ["pointerleave", "focusout"]) frame.addEventListener(type, () => spotlight(diagram, null));
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}
