import { z } from "zod";
import type { MiningMode } from "./claims.ts";
import type { Level } from "./diff.ts";

export const providerSchema = z.enum(["anthropic", "openai"]);
export type Provider = z.infer<typeof providerSchema>;

export const sourceModeSchema = z.enum(["embed", "link", "none"]);
export type SourceMode = z.infer<typeof sourceModeSchema>;

/** Each string is a glob, a component's name, or `package:` and an outside package; `!` before it takes out. */
export type Constraint =
  | { kind: "layers"; layers: string[][] }
  | { kind: "forbid" | "allow-only"; from: string[]; to: string[] }
  | { kind: "independent"; parts: string[] }
  | { kind: "public"; of: string[]; entries: string[] }
  | { kind: "no-cycles"; within: string[]; between: "files" | "parts" };

export interface ArchitectureRule {
  name: string;
  reason?: string;
  level: Level | "off";
  /** Whether it governs test files, and imports that are erased. */
  tests: boolean;
  typeImports: boolean;
  /** Where it stands in the config. */
  line: number;
  constraint: Constraint;
  /** Every pattern of the constraint. */
  patterns: string[];
}

export interface DeclaredComponent {
  name: string;
  /** Globs; a folder's name stands for all that is in it. The first component that matches a file takes it. */
  paths: string[];
  description?: string;
}

export interface ModelSettings {
  provider: Provider;
  name: string;
  maxCalls: number;
  maxOutputTokens: number;
  timeoutSeconds: number;
}

export interface NarrationSettings {
  maxModules: number;
  maxSymbols: number;
}

/** `archatlas.yml` as the stages see it, defaults filled in. */
export interface Settings {
  /** The config file's name, for messages. */
  file: string;
  title?: string;
  include: string[];
  exclude: string[];
  /** Test files beyond those that each language's conventions name. */
  tests: string[];
  /** OpenTelemetry trace files. */
  traces: string[];
  home?: string;
  components: DeclaredComponent[];
  source: SourceMode;
  sourceUrl?: string;
  maxFileBytes: number;
  atlasUrl?: string;
  impactDepth: number;
  levels: ReadonlyMap<string, Level | "off">;
  rules: ArchitectureRule[];
  mining: { mode: MiningMode; minRelations: number; maxSymbols: number };
  /** Absent when it is off. */
  narration?: NarrationSettings;
  model?: ModelSettings;
}
