import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { readOwnBundle } from "../bundle/read.ts";
import { assertReplaceable, replaceFolder } from "../bundle/replace-folder.ts";
import { UserError } from "../model/errors.ts";
import { withSiteBuilder } from "../publish/build-site.ts";
import { collectGarbage, LARGE_RUN_LINES } from "../system/memory.ts";
import type { Atlas } from "../views/schema.ts";
import { type AnalyzeOptions, type AnalyzeResult, analyze } from "./analyze.ts";
import { DEFAULT_OUT } from "./out-folder.ts";

/** A thread takes about as long to warm up as the pages of this many modules take to render. */
const MODULES_PER_THREAD = 400;

export interface BuildOptions extends AnalyzeOptions {
  /** The path that the site is served under, such as `/my-repo/`. */
  basePath?: string;
  /** For a part of a joined site: the path of the front page, which each page then links to. */
  frontPage?: string;
}

export interface BuildResult extends AnalyzeResult {
  siteDir: string;
  basePath: string;
  pages: number;
  bytes: number;
}

export function normalBasePath(written = "/"): string {
  const segments = written.split("/").filter(Boolean);
  if (segments.some((segment) => !/^[\w.~@+-]+$/.test(segment) || /^\.\.?$/.test(segment))) {
    throw new UserError({
      cause: `"${written}" cannot be a base path`,
      fix: "Give only the path of the site's address, such as /my-repo/.",
    });
  }
  return `/${segments.map((segment) => `${segment}/`).join("")}`;
}

/** An atlas holds on to its whole graph. A large one is let go, and read back once the site is made. */
const withoutLargeAtlas = ({ atlas, ...rest }: AnalyzeResult): Omit<AnalyzeResult, "atlas"> & { atlas?: Atlas } =>
  atlas.overview.totals.lines > LARGE_RUN_LINES ? rest : { atlas, ...rest };

/** Analyses a folder, and writes its bundle to `out/content` and its site to `out/site`. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  const basePath = normalBasePath(options.basePath);
  const siteDir = resolve(options.out ?? DEFAULT_OUT, "site");
  await assertReplaceable(siteDir);
  const bundleDir = resolve(siteDir, "../content");
  return withSiteBuilder(
    { bundleDir, basePath, frontPage: options.frontPage, partFolder: options.partFolder },
    async (finish) => {
      const { atlas, ...analysed } = await analyze(options).then(withoutLargeAtlas);
      const report = (): void =>
        options.onProgress?.({ stage: "site", message: "Rendering pages and indexing them for search" });
      report();
      if (!atlas) await collectGarbage();
      const wanted = Math.ceil((atlas?.modules.length ?? 0) / MODULES_PER_THREAD);
      const effort = { threads: Math.min(wanted, options.jobs ?? availableParallelism()), frugal: !atlas };
      // Other processes do this work, and a long wait for them should not look like a hang.
      const reporting = setInterval(report, 1000);
      const size = await replaceFolder(siteDir, (staging) => finish(staging, effort)).finally(() =>
        clearInterval(reporting),
      );
      return { ...analysed, atlas: atlas ?? readOwnBundle(bundleDir), siteDir, basePath, ...size };
    },
  );
}
