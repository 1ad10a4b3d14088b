import type { DiskCache } from "./cache.ts";
import { Layer } from "./layer.ts";
import { State } from "./state.ts";

/** A state is stored under the id of its top layer. */
export const keyOfState = ({ top }: State): string => top.header.id;

function layerAt(cache: DiskCache, key: string | undefined): Layer | undefined {
  const bytes = key ? cache.getBytes(key) : undefined;
  return bytes && new Layer(bytes);
}

/** Undefined for a state that is missing or damaged, or that another version of the code saved. */
export function stateAt(cache: DiskCache, key: string | undefined): State | undefined {
  const top = layerAt(cache, key);
  if (!top?.header.baseId) return top && new State(top);
  const base = layerAt(cache, top.header.baseId);
  return base && new State(base, top);
}

/** Stores a state whose base, if it has a patch, is stored already. Gives it as it was stored. */
export function storeState(cache: DiskCache, state: State): State {
  const stored = state.compacted();
  cache.setBytes(keyOfState(stored), stored.top.bytes);
  return stored;
}

/** Points some cache keys at a stored state. */
export function nameState(cache: DiskCache, state: State, names: string[]): void {
  const key = keyOfState(state);
  for (const name of names) if (cache.get(name) !== key) cache.set(name, key);
}
