import { groupBy } from "../../model/collections.ts";
import { extensionOf, folderOf, joinPath, stemOf } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import { type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { nearestTo } from "./nearest.ts";
import { isSystemCopybook, isSystemProcedure } from "./system-names.ts";

/** The forms of imports. A file's `importedAs` is one of them. */
export const [COPY, JCL_MEMBER] = ["copy", "member"];

export const copyForm = (library?: string): string => (library ? `${COPY} ${library}` : COPY);

export const isCobolTest = (path: string): boolean =>
  /(^|\/)(tests?|testsuites?|zunit)\/|(^|\/)test[-_][^/]*$|[-_.]tests?\.\w+$/i.test(path);

/** The name that a file has as a member of a mainframe library. */
export const memberNameOf = (path: string): string => stemOf(path).toUpperCase();

const found = (paths: string[], rule: EdgeRule): Resolution => ({
  scope: "project",
  rule,
  modules: paths.map((path) => ({ path, files: [path] })),
});

/** Finds copybooks and procedures by their names, as a build does that searches every folder. */
export class CobolWorkspace implements Workspace {
  readonly projects = [];
  readonly entries = [];
  readonly warnings = [];
  private readonly byStem: Map<string, string[]>;

  constructor(
    private readonly tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    this.byStem = groupBy(outlines.keys(), memberNameOf);
  }

  private candidates(file: string, name: string, kind: string): string[] {
    const extension = extensionOf(name).toUpperCase();
    const all = (this.byStem.get(memberNameOf(name)) ?? []).filter((path) => {
      const { importedAs, isWhole } = this.outlines.get(path) as Outline;
      if (path === file || importedAs !== kind) return false;
      if (extension) return path.toUpperCase().endsWith(extension);
      // A program often has a copybook of its own name, for its parameters.
      return !isWhole || /\.(cpy|copy)$/i.test(path);
    });
    const inProduct = isCobolTest(file) ? [] : all.filter((path) => !isCobolTest(path));
    return inProduct.length > 0 ? inProduct : all;
  }

  resolve(file: string, { specifier, form = "" }: Import): Resolution {
    const name = specifier.replaceAll("\\", "/");
    const kind = form === JCL_MEMBER ? JCL_MEMBER : COPY;
    const library = joinPath(form.slice(kind.length + 1).replace(/^SYSLIB$/i, ""), folderOf(name)).replace(
      /^(\.\.\/?)+/,
      "",
    );
    const all = this.candidates(file, name, kind);
    const beside = joinPath(folderOf(file), name);
    const isInLibrary = (path: string): boolean =>
      `/${folderOf(path)}`.toUpperCase().endsWith(`/${library.toUpperCase()}`);
    const inLibrary = library ? all.filter(isInLibrary) : all;
    const local = inLibrary.filter((path) => folderOf(path) === folderOf(beside));
    if (local.length === 1) return found(local, "relative-path");
    if (inLibrary.length === 1) return found(inLibrary, "member-name");
    const rivals = inLibrary.length > 0 ? inLibrary : all;
    if (rivals.length > 0)
      return found(
        nearestTo(file, rivals, (path) => path),
        "guessed-path",
      );

    const unread = extensionOf(name) ? this.tree.file(beside) : undefined;
    if (unread && unread !== file && !this.outlines.has(unread))
      return { scope: "project", rule: "relative-path", modules: [{ path: unread, files: [] }] };
    const known = name.toUpperCase();
    const isSystem = kind === COPY ? isSystemCopybook(known) : isSystemProcedure(known);
    return isSystem ? { scope: "external", package: known, path: known, standard: true } : UNRESOLVED;
  }
}
