import type { Language, LanguageFamily } from "../../languages/contract/adapter.ts";
import type { Binder } from "../../languages/contract/binder.ts";
import type { Facts } from "../../languages/contract/facts.ts";
import { compareText, groupBy } from "../../model/collections.ts";
import type { Tree } from "../../model/tree.ts";
import { digest } from "../../store/digest.ts";
import type { LedgerQuestions } from "./questions.ts";

export interface ExtractedFile {
  path: string;
  language: Language;
  /** The hash of the file's text. */
  hash: string;
  test: boolean;
  suite: boolean;
  /** The facts are decoded on the first call, since a warm run needs those of few files. */
  facts(): Facts;
}

/** The linker's input: the facts of every source file, and the tree around them. */
export interface ExtractedProgram {
  files: ExtractedFile[];
  tree: Tree;
  /** A hash of the tree's paths and links, which changes whenever a lookup of a path could. */
  layout: string;
  /** The binder of each family that has one, by the family's id. */
  binders?: ReadonlyMap<string, Binder>;
}

/** What is known of a file without its facts. It seldom changes, so depending on it is cheap. */
export interface FileInfo {
  family: string;
  dialect: string;
  test: boolean;
  suite: boolean;
}

/** The linker's only access to the repository. Every read is recorded as a dependency, even one that finds nothing. */
export class Inputs {
  readonly tree: Tree;
  readonly familyById: ReadonlyMap<string, LanguageFamily>;
  /** The ids of the families, in the order of their first files. */
  readonly families: () => string[];
  /** The sorted paths of one family, or of all. */
  readonly paths: (family?: string) => string[];
  readonly fileInfo: (path: string) => FileInfo | null;
  readonly file: (path: string) => ExtractedFile | undefined;

  constructor(questions: LedgerQuestions, { files, tree, layout }: ExtractedProgram) {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const paths = [...byPath.keys()].sort(compareText);
    const byFamily = groupBy(paths, (path) => byPath.get(path)?.language.family.id ?? "");
    this.familyById = new Map(files.map(({ language: { family } }) => [family.id, family]));
    this.families = questions.input("families", () => [...byFamily.keys()]);
    this.paths = questions.input("paths", (family) => (family ? (byFamily.get(family) ?? []) : paths));
    this.fileInfo = questions.input("file info", (path) => {
      const file = byPath.get(path);
      if (!file) return null;
      const { language, test, suite } = file;
      return { family: language.family.id, dialect: language.dialect.id, test, suite };
    });
    const version = questions.input("file", (path) => {
      const file = byPath.get(path);
      return file ? `${file.hash} ${file.language.dialect.id} ${file.test} ${file.suite}` : null;
    });
    this.file = (path) => {
      version.entry(path);
      return byPath.get(path);
    };

    const layoutVersion = questions.input("layout", () => layout);
    const textVersion = questions.input("text", (path) => byPath.get(path)?.hash ?? digest(tree.text(path) ?? "\0"));
    const inLayout = <T>(value: T): T => {
      layoutVersion.entry();
      return value;
    };
    this.tree = {
      get paths() {
        return inLayout(tree.paths);
      },
      file: (path) => inLayout(tree.file(path)),
      isFolder: (path) => inLayout(tree.isFolder(path)),
      text(path) {
        textVersion.entry(path);
        return tree.text(path);
      },
    };
  }
}
