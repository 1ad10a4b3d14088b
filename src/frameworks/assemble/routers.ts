import { append, groupBy } from "../../model/collections.ts";
import type { Fallback } from "../../model/grounding.ts";
import { Limit, workingAt } from "../../model/limits.ts";
import { ofKind, type SavedDetection, type SavedNode } from "../saved-detections.ts";
import type { Text } from "../text.ts";

/** One chain of mounts, from an application down to a router. */
export interface MountPath {
  prefixes: Text[];
  /** The file that makes the application, where that was seen. */
  appFile?: string;
  fallbacks: Fallback[];
}

const LOSS = "routes may lack endpoints or prefixes";
const PATHS = new Limit(16, "ways to mount one router", LOSS);
const DEPTH = new Limit(24, "routers mounted on each other", LOSS);
/** Remembered paths build on each other, so `DEPTH` alone does not bound their length. */
const PREFIXES = new Limit(48, "prefixes before one route", LOSS);
const ROOT: MountPath = { prefixes: [], fallbacks: [] };
const UNMOUNTED: MountPath = { prefixes: [], fallbacks: ["never-mounted"] };

const keyOfPath = ({ prefixes, appFile, fallbacks }: MountPath): string =>
  JSON.stringify([prefixes.map((text) => [text.value, text.fallbacks]), appFile, fallbacks]);

/** Mounts that give the same prefixes count once against the limit. */
const distinctPaths = (paths: MountPath[]): MountPath[] =>
  PATHS.cut(paths.length > 1 ? [...new Map(paths.map((path) => [keyOfPath(path), path])).values()] : paths);

/** Who is mounted on whom, and so which prefixes each router's paths get. */
export class Routers {
  private readonly routers: Map<string, SavedDetection<"router">[]>;
  private readonly mounts = new Map<string, SavedDetection<"mount">[]>();
  private readonly paths = new Map<string, MountPath[]>();
  private depth = 0;

  constructor(detections: SavedDetection[]) {
    this.routers = groupBy(ofKind(detections, "router"), ({ node }) => node.key);
    for (const mount of ofKind(detections, "mount")) {
      workingAt(mount.at.file, mount.at.line);
      for (const key of new Set(mount.children.map((child) => this.topOf(child)))) append(this.mounts, key, mount);
    }
  }

  /** In `Router().use(a).use(b)` every call gives the one router, which the first of them made. */
  private meaningOf({ key, chain, handed }: SavedNode): { key: string; isCall: boolean } {
    if (!chain) return { key, isCall: false };
    const known = chain.find((each) => this.routers.has(each));
    return { key: known ?? handed ?? chain.at(-1) ?? key, isCall: known !== undefined || handed === undefined };
  }

  /** Mounting a group mounts the router that it was made from. */
  private topOf(child: SavedNode): string {
    let node = this.meaningOf(child);
    for (let step = 1; ; step++) {
      const [parent] = this.routers.get(node.key)?.find(({ kind }) => kind === "group")?.parents ?? [];
      if (!node.isCall || !parent?.chain || DEPTH.isPassedBy(step)) break;
      node = this.meaningOf(parent);
    }
    return node.key;
  }

  /** The paths to any of these routers. No list means the root; an empty one, a router that could not be traced. */
  mountPathsOf(nodes: SavedNode[] | undefined): MountPath[] {
    if (!nodes) return [ROOT];
    const keys = new Set(nodes.map((node) => this.meaningOf(node).key));
    return keys.size > 0 ? distinctPaths([...keys].flatMap((key) => this.mountPathsOfKey(key))) : [UNMOUNTED];
  }

  private under(paths: MountPath[], prefix: Text[] | undefined): MountPath[] {
    return distinctPaths(
      paths.flatMap((path) => {
        if (!prefix?.length) return [path];
        if (PREFIXES.isPassedBy(path.prefixes.length + 1)) return [];
        return prefix.map((text) => ({ ...path, prefixes: [...path.prefixes, text] }));
      }),
    );
  }

  private mountPathsOfKey(key: string): MountPath[] {
    const known = this.paths.get(key);
    if (known) return known;
    if (DEPTH.isPassedBy(this.depth)) return [];
    // A router that is mounted on itself adds no path to it.
    this.paths.set(key, []);
    this.depth++;
    const paths = this.search(key);
    this.depth--;
    this.paths.set(key, paths);
    return paths;
  }

  private search(key: string): MountPath[] {
    const own = this.routers.get(key) ?? [];
    const prefix = own.flatMap((router) => router.prefix ?? []);
    const mounted = (this.mounts.get(key) ?? []).flatMap((mount) => {
      const above = this.under(this.mountPathsOf(mount.parents), mount.prefix);
      return mount.replaces ? above : this.under(above, prefix);
    });
    const grouped = own
      .filter(({ kind, parents }) => kind === "group" && (parents?.length || mounted.length === 0))
      .flatMap((group) => this.under(this.mountPathsOf(group.parents), group.prefix));
    if (mounted.length + grouped.length > 0) return [...mounted, ...grouped];
    const app = own.find(({ kind }) => kind === "app");
    if (app) return this.under([{ ...ROOT, appFile: app.at.file }], prefix);
    return this.under([own.length > 0 ? UNMOUNTED : ROOT], prefix);
  }
}
