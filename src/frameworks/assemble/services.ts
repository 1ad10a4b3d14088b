import { compareText, unique } from "../../model/collections.ts";
import { groundedIn } from "../../model/grounding.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import { isInside } from "../../model/paths.ts";
import type { Drafts } from "./drafts.ts";
import { type Home, serviceId } from "./homes.ts";

const TALKS = new Set(["exposes", "consumes", "publishes", "listens"]);
const KEEPS_DATA = /^(table|datastore):/;

/** Python and Rust take `-`, `_` and `.` in a package's name for one another. */
export const packageKey = (family: string, name: string): string =>
  `${family} ${name.toLowerCase().replace(/[-_.]+/g, "-")}`;

/** The product's source files that have a `main`. */
export const runnableFiles = (program: LinkedProgram): string[] =>
  unique(program.files.map(({ family }) => family))
    .flatMap((family) => program.workspaceSummaryOf(family).runnable)
    .filter((path) => !program.file(path)?.test)
    .sort(compareText);

function addWorkspaceDependencies(program: LinkedProgram, drafts: Drafts): Set<Home> {
  const { homes } = drafts;
  const named = new Map(program.projects.map((project) => [packageKey(project.family, project.name ?? ""), project]));
  const linked = new Set<Home>();
  for (const project of program.projects) {
    for (const other of project.dependencies.flatMap((name) => named.get(packageKey(project.family, name)) ?? [])) {
      const [from, to] = [homes.ofProject(project), homes.ofProject(other)];
      if (from === to) continue;
      const lines = program.tree.text(project.manifest)?.split("\n") ?? [];
      const line = lines.findIndex((text) => text.split(/[^\w@/.-]+/).includes(other.name ?? "")) + 1 || 1;
      drafts.between(
        "depends-on",
        from.id,
        to.id,
        { file: project.manifest, line },
        groundedIn("declared", "manifest/dependency@v1"),
      );
      linked.add(from).add(to);
    }
  }
  return linked;
}

/** Shared code has a part in the map once it has been seen to do something. */
function addCopiedCode(drafts: Drafts): Home[] {
  const active = new Set(drafts.relations.map(({ service }) => service));
  const copied = drafts.homes.all.filter(({ id, copiedBy }) => copiedBy && active.has(id));
  for (const { id, copiedBy = [], grounding } of copied)
    for (const { name, at } of copiedBy) drafts.between("depends-on", serviceId(name), id, at, grounding);
  return copied;
}

/**
 * Adds the homes that have a part in the map. One that is an app, is deployed or talks to others is a service; one that others
 * build on is a package. Returns the ids that this changes.
 */
export function addHomes(program: LinkedProgram, drafts: Drafts): Map<string, string> {
  const inWorkspace = new Set([...addWorkspaceDependencies(program, drafts), ...addCopiedCode(drafts)]);
  const relations = drafts.relations.filter(({ codeFile }) => !program.file(codeFile ?? "")?.test);
  const ownersOf = (kept: typeof relations): Set<string> => new Set(kept.map(({ service, from }) => service ?? from));
  const exposing = ownersOf(relations.filter(({ kind }) => kind === "exposes"));
  const talking = ownersOf(relations.filter(({ kind }) => TALKS.has(kind)));
  const keepingData = ownersOf(relations.filter(({ to }) => KEEPS_DATA.test(to)));
  const needed = new Set(relations.filter(({ kind }) => kind === "depends-on").map(({ to }) => to));
  const declared = new Set(drafts.entities.filter(({ kind }) => kind === "service").map(({ id }) => id));
  const runnable = new Set(runnableFiles(program).map((path) => drafts.homes.of(path).id));
  const deployed = drafts.homes.all.filter(({ id }) => declared.has(id));
  const renamed = new Map<string, string>();
  for (const home of drafts.homes.all) {
    const { id, name, folder, at, grounding, project, app } = home;
    const siblings = program.projects.filter((each) => each.family === project?.family && each !== project);
    // Among several projects, one that only holds models is a library of the others.
    const isActive = talking.has(id) || (keepingData.has(id) && (siblings.length === 0 || runnable.has(id)));
    // The project around several services holds what they share, and their tools.
    const isAround =
      !runnable.has(id) && deployed.filter((each) => each !== home && isInside(each.folder, folder)).length > 1;
    const isService =
      app !== undefined ||
      declared.has(id) ||
      (!isAround && (exposing.has(id) || (isActive && !needed.has(id) && (runnable.has(id) || deployed.length < 2))));
    const isMember =
      inWorkspace.has(home) ||
      isActive ||
      keepingData.has(id) ||
      (folder !== "" && siblings.some((each) => each.folder === ""));
    if (!isService && !isMember) continue;
    const kind = isService ? "service" : "package";
    renamed.set(
      home.id,
      drafts.entity({
        id: `${kind}:${name}`,
        kind,
        name,
        folder,
        technology: app,
        summary: project?.description,
        seenAt: [at],
        grounding,
      }),
    );
  }
  return renamed;
}
