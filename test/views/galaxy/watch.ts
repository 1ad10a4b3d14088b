import { skyDataOf } from "../../../src/site/galaxy/publish.ts";
import { atlasOf, GraphBuilder } from "../../support/sketch.ts";

/** Runs in the page, and counts what WebGL is asked to do. A frame begins by clearing the canvas. */
export function countDrawing() {
  const drawing = { frames: 0, calls: 0, mostCalls: 0, mostInstances: 0, animationFrames: 0 };
  window.drawing = drawing;
  const watch = (owner, name, count) => {
    const real = owner[name];
    owner[name] = function (...given) {
      count(...given);
      return real.apply(this, given);
    };
  };
  const gl = WebGL2RenderingContext.prototype;
  watch(window, "requestAnimationFrame", () => drawing.animationFrames++);
  watch(gl, "clear", () => Object.assign(drawing, { frames: drawing.frames + 1, calls: 0 }));
  for (const name of Object.keys(gl).filter((key) => /^draw(Arrays|(Range)?Elements)/.test(key))) {
    watch(gl, name, (...given) => {
      drawing.mostCalls = Math.max(drawing.mostCalls, ++drawing.calls);
      if (name.endsWith("Instanced")) drawing.mostInstances = Math.max(drawing.mostInstances, given.at(-1));
    });
  }
}

/** Waits until nothing is being fetched or drawn. */
export async function settled(page) {
  for (let frames = -1, last = -2; frames !== last; ) {
    last = frames;
    await page.locator('.explorer:not(:has-text("Fetching…")) canvas[aria-busy="false"]').waitFor({ timeout: 90_000 });
    await page.waitForTimeout(150);
    frames = await page.evaluate("drawing.frames");
  }
}

export const labelsOn = (page) =>
  page.locator(".galaxy-labels div:not([hidden])").evaluateAll((labels) =>
    labels.map((label) => ({
      ...label.getBoundingClientRect().toJSON(),
      id: label.dataset.id,
      text: label.textContent,
      classes: label.className,
    })),
  );

/** The mean of the pixels around the middle of the canvas, from 0 to 255. */
export async function middleBrightness(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const shot = await page.screenshot({
    clip: { x: x + width / 2 - 10, y: y + height / 2 - 10, width: 20, height: 20 },
  });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(20, 20).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const { data } = context.getImageData(0, 0, 20, 20);
      return data.reduce((sum, value, at) => (at % 4 === 3 ? sum : sum + value), 0) / (20 * 20 * 3);
    },
    [...shot],
  );
}

/** A large project whose first module is imported by every fifth. */
export function crowdedSky(modules) {
  const builder = new GraphBuilder();
  const pathOf = (n) => `part${n % 12}/area${Math.floor(Math.sqrt(n)) % 9}/module${n}.ts`;
  for (let n = 0; n < modules; n++) {
    builder.file(pathOf(n), [String(20 + ((n * n) % 613))]);
    if (n % 5 === 1) builder.import(pathOf(n), pathOf(0));
  }
  const atlas = atlasOf(builder.finish());
  return skyDataOf(atlas, atlas.galaxy, () => undefined);
}
