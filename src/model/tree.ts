/** The repository as resolution sees it: the snapshot alone, never the disk. */
export interface Tree {
  /** Every file that is neither ignored nor excluded, sorted. */
  paths: readonly string[];
  /** The real path of a file, through any links. Excluded files are found too. */
  file(path: string): string | undefined;
  isFolder(path: string): boolean;
  text(path: string): string | undefined;
}

/** The texts in which a symbol's name is sought before it is called unused. */
export interface SearchableTexts {
  /** Of a source file. */
  textOf(path: string): string;
  /** Source, templates, settings and scripts, with the number of such files that were too large or are excluded. */
  search(): { texts: Iterable<readonly [path: string, text: string]>; unsearched: number };
}
