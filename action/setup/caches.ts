import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { log } from "../text.ts";
import { install } from "./install.ts";
import { type Installation, isInstalled, type Layer, markInstalled } from "./installation.ts";

const MOST_FACT_BYTES = 300e6;
const MOST_ANSWER_BYTES = 50e6;

/** Each run adds to the facts and none takes away, so the oldest go. Any that are still needed are parsed again. */
export function trimFolder(folder: string, mostBytes: number): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .filter(({ stats }) => stats.isFile())
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const { path, stats } of files) {
    bytes += stats.size;
    if (bytes > mostBytes) rmSync(path);
  }
}

/** What is kept between runs. It only ever saves time: whatever goes wrong with it reads as a miss. */
export class Caches {
  readonly #installation: Installation;
  readonly #enabled: boolean;
  readonly #unsaved: { key: string; paths: string[]; prepare?(): void }[] = [];

  constructor(installation: Installation, enabled: boolean) {
    this.#installation = installation;
    this.#enabled = enabled;
  }

  /** Restores a layer, or else installs it. */
  async provide(name: "core" | "site"): Promise<void> {
    const layer: Layer = this.#installation[name];
    if (isInstalled(layer)) return;
    const key = `archatlas-${name}-${this.#installation.version}`;
    if (await this.#use((service) => service.restoreCache(layer.products, key))) return markInstalled(layer);
    await install(layer, this.#installation);
    this.#unsaved.push({ key, paths: layer.products });
  }

  /** A folder for the facts, holding those of the latest run on the same analysed folder. */
  async facts(folderId: string, commit: string): Promise<string> {
    const folder = join(this.#installation.home, "facts", folderId);
    // An entry cannot be changed, so each commit gets its own.
    const prefix = `archatlas-facts-${this.#installation.version}-${folderId}-`;
    const key = `${prefix}${commit}`;
    const restored = await this.#use((service) => service.restoreCache([folder], key, [prefix]));
    if (restored !== key)
      this.#unsaved.push({ key, paths: [folder], prepare: () => trimFolder(folder, MOST_FACT_BYTES) });
    return folder;
  }

  /** A folder for a model's answers. They cost money, so they are kept apart from the facts, and across versions. */
  async answers(folderId: string): Promise<string> {
    const folder = join(dirname(this.#installation.home), "answers", folderId);
    const prefix = `archatlas-answers-${folderId}-`;
    const key = `${prefix}${process.env.GITHUB_RUN_ID}-${process.env.GITHUB_RUN_ATTEMPT}`;
    await this.#use((service) => service.restoreCache([folder], key, [prefix]));
    this.#unsaved.push({ key, paths: [folder], prepare: () => trimFolder(folder, MOST_ANSWER_BYTES) });
    return folder;
  }

  async save(): Promise<void> {
    const entries = this.#unsaved.splice(0).filter(({ paths }) => paths.every((path) => existsSync(path)));
    await Promise.all(
      entries.map(({ key, paths, prepare }) =>
        this.#use((service) => {
          prepare?.();
          return service.saveCache(paths, key);
        }),
      ),
    );
  }

  async #use<T>(work: (service: typeof import("@actions/cache")) => Promise<T>): Promise<T | undefined> {
    if (!this.#enabled || !(process.env.ACTIONS_RESULTS_URL || process.env.ACTIONS_CACHE_URL)) return undefined;
    try {
      // Loaded late: it is the slowest part of the toolkit to load.
      const service = await import("@actions/cache");
      return service.isFeatureAvailable() ? await work(service) : undefined;
    } catch (error) {
      log(`Going on without the cache: ${(error as Error).message}`);
      return undefined;
    }
  }
}
