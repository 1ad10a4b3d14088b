import { join } from "node:path";
import { writePart } from "../../src/split/part.ts";
import { write } from "../support/repository.ts";

/** Stands in for `build --part`, with a site of two files. */
export function fakePart(siteDir: string, folder: string, options = {}): string {
  const { title = folder, description, commit = "c0ffee".repeat(6), frontPage = "/shop/", source = "embed" } = options;
  const { url = "https://github.com/acme/shop", files = {} } = options;
  write({ "index.html": `<title>part</title>`, "llms.txt": folder, ...files }, siteDir);
  options.beforeSealing?.(siteDir);
  const overview = {
    description,
    totals: { modules: 2, testModules: 0, symbols: 30, lines: 1200 },
    languages: [
      { id: "go", label: "Go", files: 1, lines: 1000 },
      { id: "csharp", label: "C#", files: 1, lines: 200 },
    ],
  };
  writePart(siteDir, { manifest: { repository: { title, url }, commit, source }, overview }, folder, frontPage);
  return siteDir;
}

export function fakeParts(dir: string, parts: Record<string, object>): string {
  for (const [at, [folder, options]] of Object.entries(parts).entries()) fakePart(join(dir, `${at}`), folder, options);
  return dir;
}
