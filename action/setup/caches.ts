import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { log } from "../text.ts";
import { restorePaths } from "./cache-reader.ts";
import { install } from "./install.ts";
import { cacheKeyOf, type Installation, isInstalled, markInstalled, type PackageLayer } from "./installation.ts";

/** The limit that archatlas keeps each cache folder to. Every run uploads them, so it is below the command's. */
const CACHE_MEGABYTES = "300";

/** What is kept between runs. It only ever saves time: whatever goes wrong with it reads as a miss. */
export class ActionCaches {
  readonly #installation: Installation;
  readonly #enabled: boolean;
  readonly #unsaved: { key: string; paths: string[] }[] = [];
  #readsDirectly = process.platform !== "win32";

  constructor(installation: Installation, enabled: boolean) {
    this.#installation = installation;
    this.#enabled = enabled && Boolean(process.env.ACTIONS_RESULTS_URL || process.env.ACTIONS_CACHE_URL);
    process.env.ARCHATLAS_CACHE_MB ||= CACHE_MEGABYTES;
  }

  /** Restores a layer, or else installs it. */
  async provide(name: PackageLayer["name"]): Promise<void> {
    const layer: PackageLayer = this.#installation[name];
    if (isInstalled(layer)) return;
    const key = cacheKeyOf(layer, this.#installation);
    let restored = await this.#restoreDirectly(layer.products, [key]);
    // After a miss the toolkit is needed anyway, to save. If it finds the entry, it is the better reader here.
    if (!restored && name !== "toolkit") {
      restored = await this.#withToolkit((toolkit) => toolkit.restoreCache(layer.products, key));
      if (restored) this.#readsDirectly = false;
    }
    if (restored) return markInstalled(layer);
    await install(layer, this.#installation);
    this.#unsaved.push({ key, paths: layer.products });
  }

  /**
   * A folder for the facts, holding the latest that were saved for the same analysed folder. Only the default branch
   * saves: another branch's entry would serve that branch alone, and could push the repository's other caches out.
   */
  async facts(folderId: string, commit: string, onDefaultBranch: boolean): Promise<string> {
    const folder = join(this.#installation.home, "facts", folderId);
    // An entry cannot be changed, so each commit gets its own.
    const prefix = `archatlas-facts-${this.#installation.version}-${folderId}-`;
    const key = `${prefix}${commit}`;
    const restored = await this.#restore(folder, key, prefix);
    if (onDefaultBranch && restored !== key) this.#unsaved.push({ key, paths: [folder] });
    return folder;
  }

  /** A folder for a model's answers. They cost money, so they are kept apart from the facts, and across versions. */
  async answers(folderId: string): Promise<string> {
    const folder = join(dirname(this.#installation.home), "answers", folderId);
    const prefix = `archatlas-answers-${folderId}-`;
    const key = `${prefix}${process.env.GITHUB_RUN_ID}-${process.env.GITHUB_RUN_ATTEMPT}`;
    await this.#restore(folder, key, prefix);
    this.#unsaved.push({ key, paths: [folder] });
    return folder;
  }

  async save(): Promise<void> {
    const isComplete = ({ paths }: { paths: string[] }): boolean => paths.every((path) => existsSync(path));
    if (!this.#unsaved.some(isComplete)) return;
    // Installing the toolkit adds its own layer to the list.
    await this.#withToolkit((toolkit) =>
      Promise.all(
        this.#unsaved
          .splice(0)
          .filter(isComplete)
          .map(({ key, paths }) => toolkit.saveCache(paths, key)),
      ),
    );
  }

  async #restore(folder: string, key: string, prefix: string): Promise<string | undefined> {
    const restored = await this.#restoreDirectly([folder], [key, prefix]);
    if (this.#readsDirectly) return restored;
    return this.#withToolkit((toolkit) => toolkit.restoreCache([folder], key, [prefix]));
  }

  /** After a failure all is left to the toolkit, which retries and knows the job's proxy. */
  async #restoreDirectly(paths: string[], keys: string[]): Promise<string | undefined> {
    if (!this.#enabled || !this.#readsDirectly) return undefined;
    try {
      const key = await restorePaths(paths, keys);
      if (key) log(`Cache restored from key: ${key}`);
      return key;
    } catch (error) {
      log(`Reading the cache with the toolkit instead: ${(error as Error).message}`);
      this.#readsDirectly = false;
      return undefined;
    }
  }

  async #withToolkit<T>(work: (toolkit: typeof import("@actions/cache")) => Promise<T>): Promise<T | undefined> {
    if (!this.#enabled) return undefined;
    try {
      await this.provide("toolkit");
      const toolkit = await import("@actions/cache");
      return toolkit.isFeatureAvailable() ? await work(toolkit) : undefined;
    } catch (error) {
      log(`Going on without the cache: ${(error as Error).message}`);
      return undefined;
    }
  }
}
