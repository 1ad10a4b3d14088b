import type { Stop } from "../../views/learn/schema.ts";

export interface TourHop {
  from: string;
  to: string;
  certain: boolean;
}

/** From module to module on the way to a stop: along the request if it has a part in that. None for a jump. */
export function hopsTo({ route, request }: Stop): TourHop[] {
  const steps = request?.way.length ? request.way : route.map((file) => ({ file, certain: true }));
  const hops: TourHop[] = [];
  let [from, certain] = [steps[0]?.file, true];
  for (const step of steps.slice(1)) {
    certain &&= step.certain;
    if (from === undefined || step.file === undefined || step.file === from) continue;
    hops.push({ from, to: step.file, certain });
    [from, certain] = [step.file, true];
  }
  return hops;
}
