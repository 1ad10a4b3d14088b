import {
  AdditiveBlending,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LinearFilter,
  Mesh,
  Points,
  RedFormat,
  RepeatWrapping,
  Scene,
  ShaderMaterial,
  Vector2,
} from "three";
import { type Picture, RINGS } from "../pictures/picture.ts";
import { dustOf, rgbOf, seeded } from "./dust.ts";
import { ARC, BODY, CLOUD, CLOUD_FORMS, DUST, ORBIT } from "./shaders.ts";

const SQUARE = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];
const ARC_PIECES = 24;
const HEAD_AT = 0.62;

const RIBBON = Array.from({ length: ARC_PIECES }, (_, piece) => {
  const [start, end] = [piece / ARC_PIECES, (piece + 1) / ARC_PIECES];
  return [start, -1, 0, end, -1, 0, end, 1, 0, start, -1, 0, end, 1, 0, start, 1, 0];
}).flat();
const ARROW = [...RIBBON, HEAD_AT, 0, 1.6, HEAD_AT, 1, -1, HEAD_AT, -1, -1];

function grainTexture(): DataTexture {
  const next = seeded(0.5);
  const texture = new DataTexture(
    Uint8Array.from({ length: 64 * 64 }, () => next() * 256),
    64,
    64,
    RedFormat,
  );
  const [wrap, filter] = [RepeatWrapping, LinearFilter];
  return Object.assign(texture, { wrapS: wrap, wrapT: wrap, minFilter: filter, magFilter: filter, needsUpdate: true });
}

function instanced<T>(shape: number[], items: T[], attributes: Record<string, (item: T) => number[]>): BufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.instanceCount = items.length;
  geometry.setAttribute("position", new Float32BufferAttribute(shape, 3));
  for (const [name, read] of Object.entries(attributes)) {
    const values = Float32Array.from(items.flatMap(read));
    geometry.setAttribute(name, new InstancedBufferAttribute(values, values.length / items.length || 1));
  }
  return geometry;
}

/** A picture as five objects, each drawn in one call however many things it holds. */
export class Scenery {
  readonly scene = new Scene();
  readonly uniforms = {
    viewport: { value: new Vector2(1, 1) },
    pixelRatio: { value: 1 },
    clearness: { value: 1 },
    grain: { value: grainTexture() },
  };
  readonly #clouds = this.#add(Mesh, CLOUD);
  readonly #dust = this.#add(Points, DUST);
  readonly #orbits = this.#add(Mesh, ORBIT);
  readonly #arcs = this.#add(Mesh, ARC);
  readonly #bodies = this.#add(Mesh, BODY);

  #add(
    Kind: new (geometry: BufferGeometry, material: ShaderMaterial) => Mesh | Points,
    shaders: typeof BODY,
  ): Mesh | Points {
    const blend = { blending: AdditiveBlending, transparent: true, depthTest: false, forceSinglePass: true };
    const material = new ShaderMaterial({ ...shaders, ...blend, side: DoubleSide, uniforms: this.uniforms });
    const object = new Kind(new BufferGeometry(), material);
    object.frustumCulled = false;
    this.scene.add(object);
    return object;
  }

  show(picture: Picture): void {
    const replace = (object: Mesh | Points, geometry: BufferGeometry): void => {
      object.geometry.dispose();
      object.geometry = geometry;
    };
    const colour = (item: { colour: string }) => rgbOf(item.colour);
    const dust = dustOf(picture);
    replace(
      this.#dust,
      new BufferGeometry()
        .setAttribute("position", new Float32BufferAttribute(dust.position, 3))
        .setAttribute("colour", new Float32BufferAttribute(dust.colour, 3)),
    );
    replace(
      this.#clouds,
      instanced(SQUARE, picture.clouds, {
        at: ({ at }) => at,
        colour,
        look: ({ radius, light, seed, form }) => [radius, light, seed, CLOUD_FORMS.indexOf(form)],
      }),
    );
    replace(this.#orbits, instanced(SQUARE, picture.orbits, { radius: (radius) => [radius] }));
    replace(
      this.#arcs,
      instanced(ARROW, picture.arcs, {
        from: ({ from }) => from,
        to: ({ to }) => to,
        colour,
        look: ({ light, dashed, bold }) => [light, Number(dashed), bold ? 1.3 : 0.55],
      }),
    );
    replace(
      this.#bodies,
      instanced(SQUARE, picture.bodies, {
        at: ({ at }) => at,
        colour,
        look: ({ radius, glow, light, ring }) => [radius, glow, light, ring ? RINGS.indexOf(ring) + 1 : 0],
        planet: ({ planet }) => [planet ? 1 : 0],
      }),
    );
  }
}
