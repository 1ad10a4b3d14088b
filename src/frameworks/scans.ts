import { by, groupBy, unique } from "../model/collections.ts";
import type { DocumentProblem } from "../model/documents.ts";
import type { Edge, Graph } from "../model/graph.ts";
import { type Cut, collectCuts } from "../model/limits.ts";
import type { LinkedProgram } from "../model/linked.ts";
import type { Questions } from "../model/questions.ts";
import type { Actor, Stamped } from "./detections.ts";
import { conventionEdges } from "./links.ts";
import { documentsOf } from "./readers/document.ts";
import { type Frameworks, NO_FAMILY } from "./rules/registry.ts";
import { type SavedDetection, settle } from "./saved-detections.ts";
import { inUse, RuleBook, Scanner } from "./scan.ts";
import { shown } from "./text.ts";

/** What the rules saw in one file, or in a family's documents. */
export interface Scan {
  seen: SavedDetection[];
  warnings: Graph["warnings"];
  complaints: DocumentProblem[];
  cuts: Cut[];
}

/** Stands in a path's place for a family's documents. No path starts so. */
const DOCUMENTS = "/";

interface HandlerName {
  address: string;
  name: string;
  /** Of several names for one handler, a route's comes first, then a listener's. */
  rank: number;
}

/** What each actor handles, as its own file spells that. */
function labelsOf(detection: Stamped): [actor: Actor, name: string, rank: number][] {
  if (detection.is === "route")
    return detection.handlers.map(({ code }) => [
      code,
      `${detection.methods.join(",")} ${shown(detection.path) || "/"}`,
      0,
    ]);
  if (detection.is === "implementation") {
    const { method, target } = detection.operation;
    return detection.handlers.map(({ code }) => [code, `${method} ${target.replace(/^.*\./, "")}`, 0]);
  }
  if (detection.is === "procedure") return detection.handlers.map(({ code }) => [code, `TRPC ${detection.name}`, 0]);
  if (detection.is === "message") return [[detection.by, `on ${shown(detection.name).replace(/^.*[/:]/, "")}`, 1]];
  if (detection.is !== "role") return [];
  return [[detection.target, detection.label ? `${detection.role} ${detection.label}` : detection.role, 2]];
}

/** A name for each handler that is written in place, by the file that it is in. */
const handlerNames = (detections: Stamped[]): [string, HandlerName][] =>
  detections
    .flatMap(labelsOf)
    .flatMap(([actor, name, rank]): [string, HandlerName][] =>
      "kind" in actor && !actor.id ? [[actor.file.path, { address: actor.key.address ?? "", name, rank }]] : [],
    );

/** The rules' work on each file. It is kept between runs, and done again where something that it read has changed. */
export class Scans {
  readonly bookOf: (family: string) => RuleBook;
  readonly edgesIn: (path: string) => Edge[];
  private readonly origins: () => string[];
  private readonly settled: (origin: string) => Scan;
  private readonly namesFor: (group: string, path: string) => [string, string][];

  constructor(program: LinkedProgram, questions: Questions, frameworks: Frameworks) {
    const used = questions.saved("frameworks in use", (family) => {
      const all = frameworks[family] ?? [];
      const present = family === NO_FAMILY ? all.filter(({ isPresent }) => isPresent?.(program) ?? true) : undefined;
      return (present ?? inUse(all, program, family)).map((each) => all.indexOf(each));
    });
    this.bookOf = questions.unsaved(
      "rule book",
      (family) => new RuleBook(used(family).flatMap((index) => frameworks[family]?.[index] ?? [])),
    );
    this.origins = questions.saved("scanned files", () => {
      // Which frameworks are loaded follows from the files, so those are read even when none is.
      const byFamily = groupBy(program.files, ({ family }) => family);
      return Object.keys(frameworks).flatMap((family) => {
        const paths = family === NO_FAMILY ? [] : byFamily.get(family)?.map(({ path }) => path);
        return paths ? [...paths, DOCUMENTS + family] : [];
      });
    });
    const scanned = questions.unsaved("scan", (origin) => {
      const file = origin.startsWith(DOCUMENTS) ? undefined : program.file(origin);
      const scanner = new Scanner(program, this.bookOf(file?.family ?? origin.slice(DOCUMENTS.length)));
      const [detections, cuts] = collectCuts(() => {
        if (file) return [...scanner.calls(file), ...scanner.declarations(file)];
        return origin.startsWith(DOCUMENTS) ? scanner.documents() : [];
      });
      return { detections, cuts, warnings: scanner.warnings, complaints: documentsOf(program).complaints };
    });
    const names = questions.saved("handler names", (origin) => handlerNames(scanned(origin).detections));
    this.namesFor = questions
      .index("handler name", () => this.origins(), names)
      .lookUp("in", (found) => {
        const ranked = found.map(({ item }) => item).sort(by(({ rank }) => rank));
        const first = new Map(ranked.toReversed().map(({ address, name }) => [address, name]));
        return unique(ranked.map(({ address }) => address)).map((address): [string, string] => [
          address,
          first.get(address) ?? "",
        ]);
      });
    this.settled = questions.saved("detections", (origin) => {
      const { detections, cuts, ...told } = scanned(origin);
      const [seen, later] = collectCuts(() => settle(detections, origin));
      return { seen, cuts: [...cuts, ...later], ...told };
    });
    this.edgesIn = conventionEdges(questions, this.origins, (origin) => this.settled(origin).seen);
  }

  handlerNamesIn(path: string): [address: string, name: string][] {
    return this.namesFor("", path);
  }

  all(): Scan[] {
    return this.origins().map((origin) => this.settled(origin));
  }
}
