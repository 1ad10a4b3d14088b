import { append, by, groupBy } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import type { Codeowners } from "../../model/history.ts";
import { folderOf, joinPath } from "../../model/paths.ts";
import { linesIn } from "../sizes.ts";
import { decidingRules, hostOf, type OwnerRule, ownersBy, rulesOf } from "./codeowners.ts";
import type { Ownership, Share } from "./schema.ts";

const MOST_FOLDERS = 3;
const FOLDER_DEPTH = 2;

function shareOf(files: FileRecord[]): Share {
  const byFolder = groupBy(files, ({ path }) => folderOf(path).split("/").slice(0, FOLDER_DEPTH).join("/"));
  const folders = [...byFolder]
    .map(([folder, { length }]) => ({ folder, modules: length }))
    .sort(
      by(
        ({ modules }) => -modules,
        ({ folder }) => folder,
      ),
    );
  const lines = linesIn(files);
  return { modules: files.length, lines, folders: folders.slice(0, MOST_FOLDERS) };
}

/** A CODEOWNERS file, asked about the files of the analysed folder. */
export class CodeOwners {
  private readonly rules: OwnerRule[];
  private readonly deciding: (path: string) => OwnerRule[];

  /** `folder` is where the analysed folder lies in its repository, and `paths` are all the files in it. */
  constructor(
    private readonly codeowners: Codeowners,
    private readonly folder: string,
    private readonly paths: ReadonlySet<string>,
  ) {
    this.rules = rulesOf(codeowners);
    this.deciding = decidingRules(this.rules);
  }

  rulesFor = (path: string): OwnerRule[] => this.deciding(joinPath(this.folder, path));

  of = (path: string): string[] => ownersBy(this.rulesFor(path));

  /** Who owns how much of some modules. */
  among(modules: FileRecord[]): Ownership {
    const owned = new Map<string, FileRecord[]>();
    for (const file of modules) for (const owner of this.of(file.path)) append(owned, owner, file);
    return {
      file: this.codeowners.path,
      host: hostOf(this.codeowners),
      owners: [...owned]
        .map(([owner, files]) => ({ owner, ...shareOf(files) }))
        .sort(
          by(
            (share) => -share.modules,
            ({ owner }) => owner,
          ),
        ),
      unowned: shareOf(modules.filter(({ path }) => this.of(path).length === 0)),
      idleRules: this.folder === "" ? this.idleRules() : undefined,
    };
  }

  private idleRules(): Ownership["idleRules"] {
    const paths = [...this.paths];
    return this.rules.filter((rule) => !paths.some(rule.matches)).map(({ pattern, line }) => ({ pattern, line }));
  }
}
