import { isParameter, segmentsOf } from "../../model/http.ts";

interface Branch {
  /** The positions of the paths that start here. */
  positions: number[];
  /** By the segment before, in lower case; a parameter is `PARAMETER`. */
  before: Map<string, Branch>;
}

const PARAMETER = "{}";

const newBranch = (): Branch => ({ positions: [], before: new Map() });
const lastFirst = (path: string): string[] => segmentsOf(path.toLowerCase()).reverse();

/**
 * Gives, in their order, the endpoints whose paths end as a request's does, so that a request is not held against all.
 * Either path may be the longer, since either may lack its prefix.
 */
export function pathTree<T extends { path: string }>(endpoints: T[]): (path: string) => T[] {
  const root = newBranch();
  for (const [position, { path }] of endpoints.entries()) {
    let branch = root;
    for (const segment of lastFirst(path)) {
      const key = isParameter(segment) ? PARAMETER : segment;
      if (!branch.before.has(key)) branch.before.set(key, newBranch());
      branch = branch.before.get(key) as Branch;
    }
    branch.positions.push(position);
  }

  return (path) => {
    const segments = lastFirst(path);
    const found: number[][] = [];
    const waiting = [{ branch: root, depth: 0, sharesOne: false }];
    for (const { branch, depth, sharesOne } of waiting) {
      found.push(branch.positions);
      const segment = segments[depth];
      // Past the request's start anything may come, but parameters alone make no match.
      const keys = segment === undefined ? (sharesOne ? branch.before.keys() : []) : new Set([segment, PARAMETER]);
      for (const key of keys) {
        const next = branch.before.get(key);
        if (next) waiting.push({ branch: next, depth: depth + 1, sharesOne: sharesOne || key !== PARAMETER });
      }
    }
    return found
      .flat()
      .sort((a, b) => a - b)
      .map((position) => endpoints[position] as T);
  };
}
