/** What one commit changed under the analysed folder. */
export interface Commit {
  /** Under their latest names, where renames were followed. */
  files: string[];
  /** The first line of its message. It ranks answers, and is never published. */
  title?: string;
  /** Only read where the config asks for authors. */
  author?: string;
}

/** The commits of the days that end at the analysed one, newest first; or why they are not known, as a sentence. */
export type ChangeLog = { days: number; commits: Commit[] } | { days: number; missing: string };

/** A repository's CODEOWNERS file. Its path, and the patterns in it, are from the repository's root. */
export interface Codeowners {
  path: string;
  text: string;
  hasGitlabPipeline: boolean;
}
