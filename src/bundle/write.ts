import { stringify as toYaml } from "yaml";
import { z } from "zod";
import { cycleSchema, entrySchema, outsidePackageSchema } from "../analysis/schema.ts";
import { memoize } from "../model/collections.ts";
import { diffSchema } from "../model/diff.ts";
import { edgeSchema, fileSchema, symbolSchema } from "../model/graph.ts";
import { diffMarkdown } from "../report/diff-markdown.ts";
import { type Module, sourceSchema } from "../views/modules/schema.ts";
import { overviewSchema } from "../views/overview/schema.ts";
import { writeViews } from "../views/parts.ts";
import { type Atlas, manifestSchema } from "../views/schema.ts";
import { componentSchema } from "../views/shared/components/schema.ts";
import { folderWriter, type WriteLines } from "./folder-writer.ts";
import { LAYOUT } from "./layout.ts";
import { componentPage } from "./pages/component.ts";
import { cyclesPage } from "./pages/cycles.ts";
import { type ComponentNames, componentNames } from "./pages/markdown.ts";
import { modulePage } from "./pages/module.ts";
import { overviewPage } from "./pages/overview.ts";
import { coveragePage, resolutionPage, validationPage } from "./pages/reports.ts";
import {
  coverageHeadSchema,
  moduleHeadSchema,
  pathSchema,
  resolutionHeadSchema,
  validationHeadSchema,
  warningSchema,
} from "./records.ts";
import { replaceFolder } from "./replace-folder.ts";

const MODULES_PER_REPORT = 100;

/** Replaces the folder with the atlas's bundle, whole or not at all. */
export async function writeBundle(
  atlas: Atlas,
  contentDir: string,
  onProgress?: (modulesWritten: number) => void,
): Promise<void> {
  onProgress?.(0);
  await replaceFolder(contentDir, async (staging) => {
    const write = folderWriter(staging);
    const names = componentNames(atlas);
    writeIndex(atlas, write);
    writeIndexPages(atlas, names, write);
    for (const [written, path] of atlas.modules.entries()) {
      if (written % MODULES_PER_REPORT === 0) onProgress?.(written);
      const module = atlas.module(path);
      write(LAYOUT.module(path), moduleLines(module));
      write(LAYOUT.modulePage(path), modulePage(module, names));
      const source = atlas.source(path);
      if (source) write(LAYOUT.source(path), jsonLines([source], sourceSchema));
    }
    write(LAYOUT.manifest, [`${toYaml(checked(atlas.manifest, manifestSchema), { lineWidth: 0 })}...`]);
  });
}

function writeIndex(atlas: Atlas, write: WriteLines): void {
  const record = <T>(name: string, value: T, schema: z.ZodType<T>) =>
    write(name, [JSON.stringify(checked(value, schema), null, 2)]);
  const list = <T>(name: string, items: T[], schema: z.ZodType<T>) => write(name, jsonLines(items, schema));
  const { validation, coverage, resolution } = atlas.reports;

  record(LAYOUT.overview, atlas.overview, overviewSchema);
  if (atlas.changes) record(LAYOUT.changes, atlas.changes, diffSchema);
  list(LAYOUT.modules, atlas.modules, pathSchema);
  list(LAYOUT.components, atlas.components, componentSchema);
  list(LAYOUT.cycles, atlas.cycles, cycleSchema);
  list(LAYOUT.entries, atlas.entries, entrySchema);
  list(LAYOUT.packages, atlas.packages, outsidePackageSchema);
  record(LAYOUT.validation, validation, validationHeadSchema);
  list(LAYOUT.warnings, validation.warnings, warningSchema);
  record(LAYOUT.coverage, coverage, coverageHeadSchema);
  list(LAYOUT.gaps, coverage.gaps, fileSchema);
  list(LAYOUT.unreached, coverage.unreached, pathSchema);
  record(LAYOUT.resolution, resolution, resolutionHeadSchema);
  list(LAYOUT.doubtfulImports, resolution.doubtfulImports, edgeSchema);
  writeViews(atlas, { record, list, text: write }, atlas.modules);
}

function writeIndexPages(atlas: Atlas, names: ComponentNames, write: WriteLines): void {
  write(LAYOUT.overviewPage, overviewPage(atlas, names));
  for (const component of atlas.components) write(LAYOUT.componentPage(component.id), componentPage(component, names));
  if (atlas.changes) write(LAYOUT.changesPage, [diffMarkdown(atlas.changes)]);
  write(LAYOUT.cyclesPage, cyclesPage(atlas.cycles));
  write(LAYOUT.validationPage, validationPage(atlas.reports.validation));
  write(LAYOUT.coveragePage, coveragePage(atlas.reports.coverage));
  write(LAYOUT.resolutionPage, resolutionPage(atlas.reports.resolution));
}

function* moduleLines(module: Module): Iterable<string> {
  const { symbols, edges, incoming } = module;
  const head = { ...module, symbols: symbols.length, edges: edges.length, incoming: incoming.length };
  yield* jsonLines([head], moduleHeadSchema);
  yield* jsonLines(symbols, symbolSchema);
  yield* jsonLines(edges, edgeSchema);
  yield* jsonLines(incoming, edgeSchema);
}

function* jsonLines<T>(items: T[], schema: z.ZodType<T>): Iterable<string> {
  const fast = compiled(schema);
  for (const item of items) yield JSON.stringify(checked(item, fast));
}

const compiled = memoize((schema: z.ZodType) => z.compile(schema));

/** Parsing also puts keys in the schema's order, so the bytes don't depend on how a record was built. */
function checked<T>(value: T, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const excerpt = JSON.stringify(value).slice(0, 300);
  throw new Error(`A record does not fit the bundle's schema: ${excerpt}\n${z.prettifyError(result.error)}`);
}
