import { auxiliaryTest } from "../../analysis/conventions.ts";
import { indexed } from "../../graph/indexed.ts";
import { memoize, once } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { foldersAbove, isInside } from "../../model/paths.ts";
import type { DiffSide } from "../comparison.ts";
import { Requests } from "./requests.ts";
import { codeAt } from "./start-up.ts";

const LAUNCH =
  /\b(?:subprocess\.\w+|os\.system|runpy\.\w+|(?:exec|execFile|spawn)Sync|execFile|spawn|execa\w*|exec\.Command\w*|Command::\w+|ProcessBuilder|Process\.Start|Open3\.\w+|shell_exec|proc_open)\(/;

/** The test files of one state, and what is known of them apart from their edges. */
export class Suite {
  readonly graph: Graph;
  /** Every file that a runner can be given. */
  readonly files: ReadonlySet<string>;
  readonly isAuxiliary: (path: string) => boolean;
  readonly textOf: (path: string) => string;
  readonly linesOf = memoize((path: string) => this.textOf(path).split("\n"));
  readonly requests = new Requests(this);

  constructor({ graph, textOf }: DiffSide) {
    this.graph = graph;
    this.files = new Set(graph.files.flatMap(({ path, suite }) => (suite ? path : [])));
    this.isAuxiliary = auxiliaryTest(graph.projects);
    this.textOf = memoize((path) => (indexed(graph).file(path)?.status === "skipped" ? "" : textOf(path)));
  }

  /** The test files, and the source files that hold their own tests. */
  readonly all = once(
    () =>
      new Set([
        ...this.files,
        ...this.graph.symbols.flatMap(({ test, file }) => (test && !this.isHelper(file) ? file : [])),
      ]),
  );

  /** Test code that no runner is given, such as fixtures. */
  isHelper(path: string): boolean {
    return Boolean(indexed(this.graph).file(path)?.test) && !this.files.has(path);
  }

  /** A file's language family. Undefined for a template, which any language may render. */
  familyOf(path: string): string | undefined {
    const language = indexed(this.graph).languageOf(path);
    return language?.isTemplate ? undefined : language?.family;
  }

  private readonly projectFolders = memoize(
    (family: string | undefined) =>
      new Set(this.graph.projects.flatMap((project) => (!family || project.family === family ? project.folder : []))),
  );

  /** The folder of the nearest project around a file, in its own language if it has one. */
  projectOf(path: string): string {
    const folders = this.projectFolders(this.familyOf(path));
    return foldersAbove(path).reduce(
      (best, each) => (folders.has(each) && each.length > best.length ? each : best),
      "",
    );
  }

  private readonly applications = once(() => {
    const served = this.graph.roles.filter(
      ({ role, file }) => (role === "route" || role === "screen") && !indexed(this.graph).isTest(file),
    );
    return new Set(served.flatMap(({ file }) => (this.isAuxiliary(file) ? [] : this.keyOf(file))));
  });

  private keyOf(path: string): string {
    return `${this.familyOf(path)}\0${this.projectOf(path)}`;
  }

  /** Whether a file's project serves routes or screens. A framework then loads code that no test imports. */
  isInApplication(path: string): boolean {
    if (this.isAuxiliary(path)) return false;
    return this.familyOf(path) ? this.applications().has(this.keyOf(path)) : this.applications().size > 0;
  }

  under(folder: string): string[] {
    return [...this.all()].filter((file) => isInside(file, folder));
  }

  /** The test files whose text holds some words. */
  readonly mentioning = memoize((words: string) => [...this.files].filter((file) => this.textOf(file).includes(words)));

  /** The symbols and files of test code that have a line which fits a pattern. */
  codeMatching(pattern: RegExp): string[] {
    const { graph } = this;
    return graph.files.flatMap(({ path, test }) => {
      const lines = test && this.familyOf(path) ? this.linesOf(path) : [];
      return lines.flatMap((line, at) => (pattern.test(line) ? codeAt(graph, path, at + 1) : []));
    });
  }

  /** The test code that starts a process, which may be any of the project's programs. */
  readonly launchers = once(() => this.codeMatching(LAUNCH));

  /** The files that a program or one of its commands starts in. */
  readonly programs = once(
    () =>
      new Set([
        ...this.graph.roles.flatMap(({ role, targetFile }) => (role === "entry" ? targetFile : [])),
        ...this.graph.entrySignals.flatMap(({ kind, file }) => (/^(command|main|script)$/.test(kind) ? file : [])),
      ]),
  );

  private readonly loadingByName = once(
    () =>
      new Set(
        indexed(this.graph)
          .edgesOfKind("import")
          .flatMap(({ rule, file }) =>
            rule === "computed-specifier" && !this.isAuxiliary(file) ? this.keyOf(file) : [],
          ),
      ),
  );

  /** Whether something other than a plain import may load a file. */
  mayLoadUnseen(path: string): boolean {
    return this.isInApplication(path) || (!this.isAuxiliary(path) && this.loadingByName().has(this.keyOf(path)));
  }
}
