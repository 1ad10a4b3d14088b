import type { EntryKind, Graph } from "../../model/graph.ts";
import type { RelationKind } from "../../model/services.ts";
import type { ProgramKind } from "../schema.ts";
import type { ProgramCandidate } from "./candidates.ts";

const ON_PHONES = /React Native|MAUI/;

/** It gives the folder of the manifest's module. */
const ANDROID_MANIFEST = /^(.*?)\/?(?:src\/\w+\/)?AndroidManifest\.xml$/;

/** A package that installs a command and offers fewer symbols is that command. */
const MIN_SURFACE = 10;

/** What is known of a candidate, beyond its folder and files. */
export interface Evidence {
  entryKinds: Set<EntryKind>;
  /** How many symbols its main public module offers. */
  surface: number;
  /** Another candidate imports it. */
  isImported: boolean;
  /** Other candidates lie in its folder. */
  holdsOthers: boolean;
}

/** Decides what a candidate is. It is nothing if it is only the workspace around the others. */
export function kindFinder(graph: Graph): (candidate: ProgramCandidate, evidence: Evidence) => ProgramKind | undefined {
  const doing = (wanted: RelationKind): Set<string> =>
    new Set(graph.relations.filter(({ kind }) => kind === wanted).map(({ service, from }) => service ?? from));
  const [serving, listening] = [doing("exposes"), doing("listens")];

  const androidApps = new Set(
    graph.entrySignals.flatMap(
      ({ kind, seenAt }) => (kind === "app" ? ANDROID_MANIFEST.exec(seenAt.file)?.[1] : undefined) ?? [],
    ),
  );

  return ({ entity, projects }, { entryKinds, surface, isImported, holdsOthers }) => {
    if (projects.some(({ folder }) => androidApps.has(folder))) return "mobile-app";
    const isPackage = projects.some(({ name }) => name);
    const runs = entryKinds.has("app") || entryKinds.has("command") || entryKinds.has("main");
    if (entity?.kind === "service") {
      // Of the services with code here, only browser and mobile apps have a technology.
      if (entity.technology) return ON_PHONES.test(entity.technology) ? "mobile-app" : "browser-app";
      if (serving.has(entity.id)) return "server";
      // A library may have been matched to a container only because their names agree.
      if (isImported && !runs) return "library";
      if (listening.has(entity.id)) return "worker";
      if (entity.grounding.source === "infra") return "service";
    }
    if (isImported) return isPackage && (!holdsOthers || entryKinds.has("library")) ? "library" : "shared";
    // The map has a package with no manifest where several containers copy one folder.
    if (entity?.kind === "package" && !isPackage && !holdsOthers) return "shared";
    // Nobody can import a private package that no other here does, so its `main` is only where it starts.
    const isOffered = entryKinds.has("library") && !(runs && projects.every((project) => project.private));
    if (isOffered && (!entryKinds.has("command") || surface >= MIN_SURFACE)) return "library";
    // A command-line framework makes an application object too.
    if (entryKinds.has("app") && !entryKinds.has("command")) return "service";
    if (entryKinds.has("command") || (runs && (isPackage || !holdsOthers))) return "command";
    return holdsOthers ? undefined : "library";
  };
}
