import type { Picture } from "../pictures/picture.ts";
import { WINDING } from "./shaders.ts";

const FAR_SPECKS = 2500;
const CLOUD_SPECKS = 16_000;

/** The same numbers, from 0 up to 1, for the same seed. */
export function seeded(seed: number): () => number {
  let state = Math.floor(seed * 2 ** 30) + 12_345;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export const rgbOf = (colour: string): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);

/** Specks along the clouds' arms and far behind them. They are smaller than any star, and mean nothing. */
export function dustOf({ clouds, extent }: Picture): { position: number[]; colour: number[] } {
  const position: number[] = [];
  const colour: number[] = [];
  const far = seeded(clouds[0]?.seed ?? 0);
  for (let speck = 0; speck < FAR_SPECKS; speck++) {
    const [height, angle, distance] = [2 * far() - 1, 2 * Math.PI * far(), extent * (3 + 3 * far())];
    const across = Math.sqrt(1 - height * height) * distance;
    position.push(Math.cos(angle) * across, height * distance, Math.sin(angle) * across);
    const light = 0.1 + 0.45 * far() ** 3;
    colour.push(light * 0.85, light * 0.9, light);
  }

  const spirals = clouds.filter(({ form }) => form !== "haze");
  const total = spirals.reduce((sum, { radius }) => sum + radius ** 1.5, 0);
  for (const { at, radius, seed, light, colour: tint } of spirals) {
    const next = seeded(seed);
    const rgb = rgbOf(tint);
    const spread = () => next() + next() + next() - 1.5;
    for (let speck = 0; speck < (CLOUD_SPECKS * radius ** 1.5) / total; speck++) {
      const out = 0.05 + 0.95 * next() ** 0.8;
      const angle = Math.log(out + 0.08) * WINDING + seed * 2 * Math.PI + (speck % 2) * Math.PI + spread() * 0.6;
      const distance = out * radius;
      position.push(
        at[0] + Math.cos(angle) * distance,
        at[1] + spread() * radius * 0.03,
        at[2] + Math.sin(angle) * distance,
      );
      const shine = light * (0.06 + 0.36 * next() ** 3) * (1.15 - out);
      colour.push(...rgb.map((part) => (0.3 + 0.7 * part) * shine));
    }
  }
  return { position, colour };
}
