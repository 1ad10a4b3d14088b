import { memoize } from "../../model/collections.ts";
import { digest } from "../../store/digest.ts";
import type { LedgerQuestion } from "../../store/ledger.ts";
import type { LedgerQuestions } from "./questions.ts";

/** Some paths, or the hash by which a long list of them is saved. */
export type FileList = string[] | string;

const LONGEST_IN_PLACE = 2;

/** Saves the files of a package once, however many files import it. */
export class FileLists {
  /** This question has no dependencies, since a hash always stands for the same list. */
  readonly byHash: LedgerQuestion<string[]>;
  private readonly given = new Map<string, string[]>();
  private readonly hashes = new WeakMap<string[], string>();

  constructor(questions: LedgerQuestions) {
    this.byHash = questions.saved("file list", (hash) => {
      const files = this.given.get(hash);
      if (!files) throw new Error("a list of files is neither saved nor given");
      return files;
    });
  }

  private readonly give = memoize((files: string[]): string => {
    const hash = digest(files.join("\0"));
    if (!this.given.has(hash)) this.given.set(hash, files);
    return hash;
  });

  save(files: string[]): FileList {
    if (files.length <= LONGEST_IN_PLACE) return files;
    const hash = this.give(files);
    this.byHash.entry(hash);
    return hash;
  }

  read(list: FileList): string[] {
    if (typeof list !== "string") return list;
    const files = this.byHash(list);
    this.hashes.set(files, list);
    return files;
  }

  /** The hash of a long list that `read` returned. */
  hashOf(files: string[]): string | undefined {
    return files.length > LONGEST_IN_PLACE ? this.hashes.get(files) : undefined;
  }
}
