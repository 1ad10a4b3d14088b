/** The repository as resolution sees it: the snapshot alone, never the disk. */
export interface Tree {
  /** Every file that is neither ignored nor excluded, sorted. */
  paths: readonly string[];
  /** The real path of a file, through any links. Excluded files are found too. */
  file(path: string): string | undefined;
  isFolder(path: string): boolean;
  text(path: string): string | undefined;
}
