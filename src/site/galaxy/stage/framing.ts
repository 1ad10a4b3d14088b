import { PerspectiveCamera, Spherical, Vector3 } from "three";
import type { SkyDisc } from "../pictures/picture.ts";
import type { Pose } from "../view.ts";

/** Room for labels around the subject, in pixels. */
const MARGIN = { x: 60, y: 34 };
const ROUNDS = 6;
const RIM = Array.from({ length: 8 }, (_, step) => (step * Math.PI) / 4);

export function aim(camera: PerspectiveCamera, [x, y, z, distance, turn, tilt]: Pose): void {
  camera.position.setFromSpherical(new Spherical(distance, tilt, turn)).add(new Vector3(x, y, z));
  camera.lookAt(x, y, z);
  camera.updateMatrixWorld();
}

/** The pose, at the given angles, from which the discs just fill the screen. */
export function poseToFit(
  discs: SkyDisc[],
  fov: number,
  screen: { width: number; height: number },
  turn: number,
  tilt: number,
): Pose {
  const points = discs.flatMap(({ at: [x, y, z], radius }) =>
    RIM.map((angle) => new Vector3(x + Math.cos(angle) * radius, y, z + Math.sin(angle) * radius)),
  );
  const target = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length || 1);
  const camera = new PerspectiveCamera(fov, screen.width / screen.height);
  const slope = Math.tan((fov * Math.PI) / 360);
  const room = {
    x: Math.max(1 - (2 * MARGIN.x) / screen.width, 0.88),
    y: Math.max(1 - (2 * MARGIN.y) / screen.height, 0.8),
  };
  let distance = (2 * points.reduce((most, point) => Math.max(most, point.distanceTo(target)), 1)) / slope;

  // With perspective there is no closed formula, so this iterates: centre what is seen, then move to fit it.
  for (let round = 0; round < ROUNDS && points.length > 0; round++) {
    aim(camera, [...target.toArray(), distance, turn, tilt]);
    const [low, high] = [new Vector3().setScalar(Infinity), new Vector3().setScalar(-Infinity)];
    for (const point of points) {
      const seen = point.clone().project(camera);
      low.min(seen);
      high.max(seen);
    }
    const right = new Vector3(Math.cos(turn), 0, -Math.sin(turn));
    const away = new Vector3(-Math.sin(turn), 0, -Math.cos(turn));
    target.addScaledVector(right, ((low.x + high.x) / 2) * distance * slope * camera.aspect);
    target.addScaledVector(away, (((low.y + high.y) / 2) * distance * slope) / Math.max(Math.cos(tilt), 0.5));
    distance *= Math.max((high.x - low.x) / 2 / room.x, (high.y - low.y) / 2 / room.y) ** 0.9;
  }
  return [...target.toArray(), distance, turn, tilt];
}

/** A flight zooms evenly, turns the short way round, and eases in and out. */
export function between(from: Pose, to: Pose, progress: number): Pose {
  const share = progress * progress * (3 - 2 * progress);
  const mix = (start: number, end: number) => start + (end - start) * share;
  const turn = Math.atan2(Math.sin(to[4] - from[4]), Math.cos(to[4] - from[4]));
  const distance = from[3] * (to[3] / from[3]) ** share;
  return [
    mix(from[0], to[0]),
    mix(from[1], to[1]),
    mix(from[2], to[2]),
    distance,
    from[4] + turn * share,
    mix(from[5], to[5]),
  ];
}
