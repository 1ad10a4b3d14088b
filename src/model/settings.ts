import { z } from "zod";
import type { MiningMode } from "./claims.ts";
import type { Level } from "./diff.ts";
import type { PeerSource } from "./peers.ts";

export const providerSchema = z.enum(["anthropic", "openai"]);
export type Provider = z.infer<typeof providerSchema>;

export const sourceModeSchema = z.enum(["embed", "link", "none"]);
export type SourceMode = z.infer<typeof sourceModeSchema>;

/** What code does to a symbol, or to something on the service map. */
export const ACTIONS = ["call", "use", "read", "write", "request", "publish", "listen"] as const;
export type ForbiddenAction = (typeof ACTIONS)[number];

/** `from` may not do these things; or with `only`, nobody else may. */
export interface AccessConstraint {
  kind: "access";
  only: boolean;
  from: string[];
  actions: { action: ForbiddenAction; targets: string[] }[];
}

/** Each string is a glob, a component's name, or `package:` and an outside package; `!` before it takes out. */
export type Constraint =
  | { kind: "layers"; layers: string[][] }
  | { kind: "forbid" | "allow-only"; from: string[]; to: string[] }
  | { kind: "independent"; parts: string[] }
  | { kind: "public"; of: string[]; entries: string[] }
  | { kind: "no-cycles"; within: string[]; between: "files" | "parts" }
  | AccessConstraint;

/** An exception to a rule. A side that is absent matches everything. */
export interface RuleException {
  from?: string[];
  to?: string[];
  reason: string;
  line: number;
}

export interface ArchitectureRule {
  name: string;
  reason?: string;
  level: Level | "off";
  /** Whether it governs test files, and imports that are erased. */
  tests: boolean;
  typeImports: boolean;
  /** How far `forbid` and `layers` look past an import. By default through barrels. */
  follow?: "direct" | "barrels" | "indirect";
  exceptions?: RuleException[];
  /** Where it stands in the config. */
  line: number;
  constraint: Constraint;
  /** Every pattern of the constraint. */
  patterns: string[];
}

/** An order of a folder's subfolders that the code keeps, top first. */
export interface ProposedLayers {
  folder: string;
  layers: string[][];
  /** The subfolders that fit in no layer, since imports go both ways. */
  leftOut: string[];
  /** Whether erased imports keep it too. */
  typeImports: boolean;
  /** How many certain imports go down it. */
  imports: number;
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
  /** By a language's id, the files that are in it though their names don't say so. */
  languages: Record<string, string[]>;
  /** OpenTelemetry trace files. */
  traces: string[];
  home?: string;
  components: DeclaredComponent[];
  source: SourceMode;
  sourceUrl?: string;
  maxFileBytes: number;
  atlasUrl?: string;
  peers: PeerSource[];
  /** What other repositories' requests call this one. */
  hosts: string[];
  impactDepth: number;
  levels: ReadonlyMap<string, Level | "off">;
  rules: ArchitectureRule[];
  /** `authors`: their names may be read and shown. `public`: globs of the files whose exports are used from outside. */
  health: { authors: boolean; public: string[] };
  mining: { mode: MiningMode; minRelations: number; maxSymbols: number };
  /** Absent when it is off. */
  narration?: NarrationSettings;
  model?: ModelSettings;
}
