import { append, groupBy } from "../../model/collections.ts";
import type { Fallback } from "../../model/grounding.ts";
import { Limit, workingAt } from "../../model/limits.ts";
import { ofKind, type SavedNode, type Seen } from "../seen.ts";
import type { Text } from "../text.ts";

/** One way from an application down to a router. */
export interface Way {
  prefixes: Text[];
  /** The file that makes the application, where that was seen. */
  appFile?: string;
  fallbacks: Fallback[];
}

const LOSS = "routes may lack endpoints or prefixes";
const WAYS = new Limit(16, "ways to mount one router", LOSS);
const DEPTH = new Limit(24, "routers mounted on each other", LOSS);
/** Remembered ways build on each other, so `DEPTH` alone does not bound their length. */
const PREFIXES = new Limit(48, "prefixes before one route", LOSS);
const ROOT: Way = { prefixes: [], fallbacks: [] };
const UNMOUNTED: Way = { prefixes: [], fallbacks: ["never-mounted"] };

const keyOfWay = ({ prefixes, appFile, fallbacks }: Way): string =>
  JSON.stringify([prefixes.map((text) => [text.value, text.fallbacks]), appFile, fallbacks]);

/** Mounts that give the same prefixes count once against the limit. */
const distinctWays = (ways: Way[]): Way[] =>
  WAYS.cut(ways.length > 1 ? [...new Map(ways.map((way) => [keyOfWay(way), way])).values()] : ways);

/** Who is mounted on whom, and so which prefixes each router's paths get. */
export class Routers {
  private readonly routers: Map<string, Seen<"router">[]>;
  private readonly mounts = new Map<string, Seen<"mount">[]>();
  private readonly ways = new Map<string, Way[]>();
  private depth = 0;

  constructor(seen: Seen[]) {
    this.routers = groupBy(ofKind(seen, "router"), ({ node }) => node.key);
    for (const mount of ofKind(seen, "mount")) {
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

  /** The ways to any of these routers. No list means the root; an empty one, a router that could not be traced. */
  waysTo(nodes: SavedNode[] | undefined): Way[] {
    if (!nodes) return [ROOT];
    const keys = new Set(nodes.map((node) => this.meaningOf(node).key));
    return keys.size > 0 ? distinctWays([...keys].flatMap((key) => this.waysToKey(key))) : [UNMOUNTED];
  }

  private under(ways: Way[], prefix: Text[] | undefined): Way[] {
    return distinctWays(
      ways.flatMap((way) => {
        if (!prefix?.length) return [way];
        if (PREFIXES.isPassedBy(way.prefixes.length + 1)) return [];
        return prefix.map((text) => ({ ...way, prefixes: [...way.prefixes, text] }));
      }),
    );
  }

  private waysToKey(key: string): Way[] {
    const known = this.ways.get(key);
    if (known) return known;
    if (DEPTH.isPassedBy(this.depth)) return [];
    // A router that is mounted on itself adds no way to it.
    this.ways.set(key, []);
    this.depth++;
    const ways = this.search(key);
    this.depth--;
    this.ways.set(key, ways);
    return ways;
  }

  private search(key: string): Way[] {
    const own = this.routers.get(key) ?? [];
    const prefix = own.flatMap((router) => router.prefix ?? []);
    const mounted = (this.mounts.get(key) ?? []).flatMap((mount) => {
      const above = this.under(this.waysTo(mount.parents), mount.prefix);
      return mount.replaces ? above : this.under(above, prefix);
    });
    const grouped = own
      .filter(({ kind, parents }) => kind === "group" && (parents?.length || mounted.length === 0))
      .flatMap((group) => this.under(this.waysTo(group.parents), group.prefix));
    if (mounted.length + grouped.length > 0) return [...mounted, ...grouped];
    const app = own.find(({ kind }) => kind === "app");
    if (app) return this.under([{ ...ROOT, appFile: app.at.file }], prefix);
    return this.under([own.length > 0 ? UNMOUNTED : ROOT], prefix);
  }
}
