import { closeSync, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { cycleSchema, entrySchema, outsidePackageSchema } from "../analysis/schema.ts";
import { diffSchema } from "../model/diff.ts";
import { UserError } from "../model/errors.ts";
import { edgeSchema, fileSchema, symbolSchema } from "../model/graph.ts";
import { type Module, sourceSchema } from "../views/modules/schema.ts";
import { overviewSchema } from "../views/overview/schema.ts";
import { readViews } from "../views/parts.ts";
import { type Atlas, BUNDLE_FORMAT, type Manifest, manifestSchema } from "../views/schema.ts";
import { componentSchema } from "../views/shared/components/schema.ts";
import { LAYOUT, locate } from "./layout.ts";
import {
  coverageHeadSchema,
  moduleHeadSchema,
  pathSchema,
  resolutionHeadSchema,
  validationHeadSchema,
  warningSchema,
} from "./records.ts";

const REBUILD = 'Run "archatlas analyze" to write the bundle again.';
const NEWLINE = 0x0a;

type Check = <T>(schema: z.ZodType<T>, value: unknown) => T;
const validated: Check = (schema, value) => schema.parse(value);
const trusted: Check = <T>(_schema: z.ZodType<T>, value: unknown) => value as T;

/** Opens the bundle in a folder. Modules and their source are read each time they are asked for. */
export const readBundle = (contentDir: string): Atlas => open(contentDir, validated);

/** As `readBundle`, for a bundle that this version has just written: checking each record doubles the cost of reading. */
export const readOwnBundle = (contentDir: string): Atlas => open(contentDir, trusted);

/** A module of such a bundle, with counts in place of its symbols and edges. */
export const readOwnModuleHead = (contentDir: string, path: string): z.infer<typeof moduleHeadSchema> =>
  decode(
    join(contentDir, locate(contentDir, LAYOUT.module(path))),
    (bytes) => JSON.parse(bytes.toString()),
    readFirstLine,
  );

/** A module's file is mostly its edges, which come after the first line. */
function readFirstLine(file: string): Buffer {
  const descriptor = openSync(file, "r");
  try {
    for (let size = 16_384; ; size *= 8) {
      const buffer = Buffer.allocUnsafe(size);
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, size, 0));
      const end = bytes.indexOf(NEWLINE);
      if (end >= 0 || bytes.length < size) return end >= 0 ? bytes.subarray(0, end) : bytes;
    }
  } finally {
    closeSync(descriptor);
  }
}

function open(contentDir: string, check: Check): Atlas {
  const record = <T>(name: string, schema: z.ZodType<T>): T =>
    decode(join(contentDir, name), (bytes) => check(schema, JSON.parse(bytes.toString())));
  const list = <T>(name: string, schema: z.ZodType<T>): T[] =>
    decode(join(contentDir, name), (bytes) => parseLines(bytes).map((item) => check(schema, item)));

  const has = (name: string): boolean => existsSync(join(contentDir, name));
  const text = (name: string): string =>
    decode(join(contentDir, name), (bytes) => {
      if (bytes.length > 0 && bytes.at(-1) !== NEWLINE) throw new Error("it ends too soon");
      return bytes.toString();
    });

  const manifest = readManifest(join(contentDir, LAYOUT.manifest));
  const modules = list(LAYOUT.modules, pathSchema);
  const known = new Set(modules);
  return {
    ...readViews({ commit: manifest.commit, has, record, list, text }),
    manifest,
    overview: record(LAYOUT.overview, overviewSchema),
    modules,
    components: list(LAYOUT.components, componentSchema),
    cycles: list(LAYOUT.cycles, cycleSchema),
    entries: list(LAYOUT.entries, entrySchema),
    packages: list(LAYOUT.packages, outsidePackageSchema),
    changes: has(LAYOUT.changes) ? record(LAYOUT.changes, diffSchema) : undefined,
    reports: {
      validation: {
        ...record(LAYOUT.validation, validationHeadSchema),
        warnings: list(LAYOUT.warnings, warningSchema),
      },
      coverage: {
        ...record(LAYOUT.coverage, coverageHeadSchema),
        gaps: list(LAYOUT.gaps, fileSchema),
        unreached: list(LAYOUT.unreached, pathSchema),
      },
      resolution: {
        ...record(LAYOUT.resolution, resolutionHeadSchema),
        doubtfulImports: list(LAYOUT.doubtfulImports, edgeSchema),
      },
    },
    module(path) {
      if (!known.has(path)) throw new UserError({ cause: `the atlas has no module "${path}"` });
      return decode(join(contentDir, locate(contentDir, LAYOUT.module(path))), (bytes) => parseModule(bytes, check));
    },
    source: (path) =>
      manifest.source === "embed" && known.has(path)
        ? record(locate(contentDir, LAYOUT.source(path)), sourceSchema)
        : undefined,
  };
}

export function readManifest(file: string): Manifest {
  return decode(file, (bytes) => {
    const text = bytes.toString();
    const fields: unknown = parseYaml(text);
    const { format } = z.object({ format: z.int() }).parse(fields);
    if (format > BUNDLE_FORMAT) {
      throw new UserError({
        at: { file },
        cause: `the bundle has format ${format}, and this archatlas reads format ${BUNDLE_FORMAT}`,
        fix: 'Upgrade archatlas, or run "archatlas analyze" to write the bundle again.',
      });
    }
    // YAML that is cut short is often still YAML, so the manifest closes with the end-of-document mark.
    if (!/\n\.\.\.\s*$/.test(text)) throw new Error("it ends too soon");
    return manifestSchema.parse(fields);
  });
}

function parseModule(bytes: Buffer, check: Check): Module {
  const [first, ...items] = parseLines(bytes);
  const head = check(moduleHeadSchema, first);
  if (items.length !== head.symbols + head.edges + head.incoming) throw new Error("lines are missing");
  const edges = items.slice(head.symbols).map((edge) => check(edgeSchema, edge));
  return {
    ...head,
    symbols: items.slice(0, head.symbols).map((symbol) => check(symbolSchema, symbol)),
    edges: edges.slice(0, head.edges),
    incoming: edges.slice(head.edges),
  };
}

function parseLines(bytes: Buffer): unknown[] {
  const items: unknown[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start);
    if (end < 0) throw new Error("it ends too soon");
    items.push(JSON.parse(bytes.toString("utf8", start, end)));
    start = end + 1;
  }
  return items;
}

function decode<T>(file: string, parse: (bytes: Buffer) => T, read: (file: string) => Buffer = readFileSync): T {
  try {
    return parse(read(file));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError({ at: { file }, cause: `this part of the bundle ${faultOf(error)}`, fix: REBUILD });
  }
}

function faultOf(error: unknown): string {
  if (error instanceof z.ZodError) {
    const [issue] = error.issues;
    return `is damaged (${issue?.path.join(".") || "its content"}: ${issue?.message})`;
  }
  const { code, message } = error as NodeJS.ErrnoException;
  return code === "ENOENT" ? "is missing" : `cannot be read (${message.split("\n")[0]})`;
}
