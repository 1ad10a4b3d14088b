import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once } from "../../model/collections.ts";
import type { FileRecord, Project } from "../../model/graph.ts";
import { groundedIn } from "../../model/grounding.ts";
import { foldersAbove, relativeTo } from "../../model/paths.ts";
import type { OfferedPackage } from "../../model/surface.ts";
import { dotted, importedBy, isMemberName } from "../import-paths.ts";
import { ExportLister, type NamedFile } from "./exports.ts";
import type { SurfaceInput } from "./input.ts";

/** What each project lets others import. One that is private counts too, since the parts of a workspace import it. */
export function packagesOf(input: SurfaceInput, serviceOf: (file: string) => string | undefined): OfferedPackage[] {
  const { graph, textOf, identity, sharingOf, against } = input;
  const index = indexed(graph);
  const familyOf = (file: string): string => index.languageOf(file)?.family ?? "";
  const projects = new Map(graph.projects.map((project) => [`${project.family} ${project.folder}`, project]));
  // Code that no manifest covers is one package for each language.
  const ownerOf = memoize(
    (file: string): Project | string =>
      foldersAbove(file).flatMap((folder) => projects.get(`${familyOf(file)} ${folder}`) ?? [])[0] ?? familyOf(file),
  );
  const applications = new Set(
    graph.relations.flatMap(({ kind, codeFile }) =>
      kind === "routes-to" && codeFile && !index.isTest(codeFile) ? ownerOf(codeFile) : [],
    ),
  );
  const publicNames = new Map(graph.publicNames?.map(({ file, names }) => [file, names]));
  const signals = groupBy(graph.entrySignals, ({ file }) => file);
  const links = once(() => new Map(graph.links.map(({ file, spans }) => [file, spans])));
  const imported = against && importedBy(against);
  const exists = (path: string): boolean => index.file(path) !== undefined;

  const offer = (owner: Project | string, files: FileRecord[]): OfferedPackage | [] => {
    const project = typeof owner === "string" ? undefined : owner;
    const family = project?.family ?? (owner as string);
    const sharing = sharingOf(family);
    // Few import an application, and all that it declares would dwarf the rest of its surface.
    const listsDeclared = against !== undefined || !applications.has(owner);
    const wanted = imported?.get(family)?.modules;
    if (imported && !wanted) return [];
    const named = files.flatMap(({ path }): NamedFile[] => {
      const file = {
        path,
        inProject: relativeTo(path, project?.folder ?? ""),
        project,
        exists,
        text: () => textOf(path),
      };
      if (sharing?.moduleOf)
        return [sharing.moduleOf(file) ?? []].flat().map((name) => ({ path, name: dotted(name), declares: true }));
      const stated = (signals.get(path) ?? []).flatMap(
        ({ kind, specifier }) => specifier ?? (kind === "library" ? (project?.name ?? []) : []),
      );
      const guessed = sharing?.deepImportsOf?.(file) ?? [];
      const deep = wanted
        ? guessed.filter((name) => wanted.has(name))
        : guessed.slice(0, project?.wildcardExports && stated.length === 0 ? 1 : 0);
      return [
        ...stated.map((name) => ({ path, name })),
        ...deep.map((name) => ({ path, name, declares: true, isGuess: true })),
      ];
    });
    const stated = new Set(named.flatMap(({ name, isGuess }) => (isGuess ? [] : name)));
    const kept = named.filter(({ name, isGuess }) => !isGuess || !stated.has(name));
    const lister = new ExportLister(graph, kept, sharing);
    const listed = kept.filter(({ name }) => wanted?.has(name) ?? true);
    // A type's members stand under its first name, which should be the one that a manifest or its own file gives it.
    for (const { path, name, declares, isGuess } of listed)
      if (declares && listsDeclared && !isGuess) lister.addDeclared(name, path);
    for (const { path, name } of listed)
      for (const [exported, id] of publicNames.get(path) ?? [])
        lister.add(name, exported, index.symbol(id ?? undefined));
    for (const { path, name, isGuess } of listed) {
      if (isGuess) lister.addDeclared(name, path);
      // Reading a file is slow, and only tells something where a peer asks for a name that is not listed.
      if ([...(wanted?.get(name) ?? [])].every((each) => !isMemberName(each) || lister.has(name, each))) continue;
      if (sharing?.hidesNothing || isGuess) lister.addImported(name, path, textOf(path), links().get(path) ?? []);
      if (sharing?.openModule?.test(textOf(path)) || isGuess) lister.markOpen(name);
    }
    const [first] = named;
    if (!first) return [];
    return {
      name: project?.name ?? identity.name,
      family,
      service: serviceOf(first.path),
      file: project?.manifest ?? first.path,
      line: 1,
      application: applications.has(owner) || undefined,
      importsNoNames: sharing?.importsNoNames,
      grounding: groundedIn("ast", "link/export@v1"),
      modules: lister.finish(imported?.get(family)?.passed),
    };
  };
  const product = index.modules().filter(({ test }) => !test);
  return [...groupBy(product, ({ path }) => ownerOf(path))].flatMap(([owner, files]) => offer(owner, files));
}
