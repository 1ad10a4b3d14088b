import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { log } from "../text.ts";
import { install } from "./install.ts";
import { type Installation, isInstalled, type Layer, markInstalled } from "./installation.ts";

/** The limit that archatlas keeps each cache folder to. Every run uploads them, so it is below the command's. */
const CACHE_MEGABYTES = "300";

/** What is kept between runs. It only ever saves time: whatever goes wrong with it reads as a miss. */
export class Caches {
  readonly #installation: Installation;
  readonly #enabled: boolean;
  readonly #unsaved: { key: string; paths: string[] }[] = [];

  constructor(installation: Installation, enabled: boolean) {
    this.#installation = installation;
    this.#enabled = enabled;
    process.env.ARCHATLAS_CACHE_MB ||= CACHE_MEGABYTES;
  }

  /** Restores a layer, or else installs it. */
  async provide(name: Exclude<Layer["name"], "toolkit">): Promise<void> {
    const layer: Layer = this.#installation[name];
    if (isInstalled(layer)) return;
    const key = `archatlas-${name}-${this.#installation.version}`;
    if (await this.#use((service) => service.restoreCache(layer.products, key))) return markInstalled(layer);
    await install(layer, this.#installation);
    this.#unsaved.push({ key, paths: layer.products });
  }

  /**
   * A folder for the facts, holding the latest that were saved for the same analysed folder. Only the default branch
   * saves: another's entry would serve that branch alone, and could push the repository's other caches out.
   */
  async facts(folderId: string, commit: string, onDefaultBranch: boolean): Promise<string> {
    const folder = join(this.#installation.home, "facts", folderId);
    // An entry cannot be changed, so each commit gets its own.
    const prefix = `archatlas-facts-${this.#installation.version}-${folderId}-`;
    const key = `${prefix}${commit}`;
    const restored = await this.#use((service) => service.restoreCache([folder], key, [prefix]));
    if (onDefaultBranch && restored !== key) this.#unsaved.push({ key, paths: [folder] });
    return folder;
  }

  /** A folder for a model's answers. They cost money, so they are kept apart from the facts, and across versions. */
  async answers(folderId: string): Promise<string> {
    const folder = join(dirname(this.#installation.home), "answers", folderId);
    const prefix = `archatlas-answers-${folderId}-`;
    const key = `${prefix}${process.env.GITHUB_RUN_ID}-${process.env.GITHUB_RUN_ATTEMPT}`;
    await this.#use((service) => service.restoreCache([folder], key, [prefix]));
    this.#unsaved.push({ key, paths: [folder] });
    return folder;
  }

  async save(): Promise<void> {
    const entries = this.#unsaved.splice(0).filter(({ paths }) => paths.every((path) => existsSync(path)));
    await Promise.all(entries.map(({ key, paths }) => this.#use((service) => service.saveCache(paths, key))));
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
