/** An application whose framework finds its parts by where they lie. */
export interface Application {
  framework: "nuxt" | "nuxt2" | "sveltekit" | "astro";
  /** The folder that paths such as `~/plugins/theme` start from. */
  source: string;
  /** Where each kind of part lies. Of several folders, an earlier one's file hides a later one's. */
  folders: Partial<Record<"pages" | "layouts" | "middleware" | "server", string[]>>;
  /** What the framework runs for every page: plugins, hooks, global middleware and the root component. */
  loadedAlways: string[];
  /** Globs, from `source`, of the files that the framework passes over. */
  ignored?: string[];
}

/** What the project's manifests and configs plainly state about one file. Framework rules start from it. */
export interface Setup {
  application?: Application;
  /** For a test file: what its runner loads beforehand. `sure` is false where several configs may apply. */
  preloads?: { runner: string; path: string; sure: boolean }[];
}
