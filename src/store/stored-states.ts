import { randomUUID } from "node:crypto";
import type { DiskCache } from "./cache.ts";
import { digest } from "./digest.ts";
import { State } from "./state.ts";

/** A state, and the key that it is stored under if it is. */
export interface StoredState {
  state: State;
  key?: string;
}

/** Undefined for a state that is missing or damaged, or that another version of the code saved. */
export function stateAt(cache: DiskCache, key: string | undefined): StoredState | undefined {
  const bytes = key ? cache.getBytes(key) : undefined;
  return bytes && { state: new State(bytes), key };
}

/** Stores a state unless it is stored already, and points some cache keys at it. */
export function storeState(cache: DiskCache, { state, key }: StoredState, names: string[]): StoredState {
  const stored = key ?? digest(randomUUID());
  if (!key) cache.setBytes(stored, state.bytes);
  for (const name of names) if (cache.get(name) !== stored) cache.set(name, stored);
  return { state, key: stored };
}
