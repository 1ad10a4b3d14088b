import { SURFACE_FILE, type Surface, surfaceSchema } from "../../model/surface.ts";
import type { ViewStorage } from "../shared/part.ts";
import { type PeersView, peersViewSchema } from "./schema.ts";

const FILE = "state/peers.json";

// Both are written as a list of one, which puts them on one line and keeps them small.

export const peers: ViewStorage<PeersView> = {
  write: (view, out) => out.list(FILE, [view], peersViewSchema),
  read: (stored) => (stored.has(FILE) ? stored.record(FILE, peersViewSchema) : undefined),
};

export const surface: ViewStorage<Surface> = {
  write: (view, out) => out.list(SURFACE_FILE, [view], surfaceSchema),
  read: (stored) => (stored.has(SURFACE_FILE) ? stored.record(SURFACE_FILE, surfaceSchema) : undefined),
};
