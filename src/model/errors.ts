export interface UserErrorParts {
  at?: { file: string; line?: number };
  cause: string;
  /** What to do about it, as a sentence. */
  fix?: string;
}

/** A fault that the user can mend. It is shown without a stack trace, which is for our own bugs. */
export class UserError extends Error {
  override name = "UserError";

  constructor({ at, cause, fix }: UserErrorParts) {
    const place = at ? `${at.file}${at.line ? `:${at.line}` : ""}: ` : "";
    super(`${place}${cause}${fix ? `\n  ${fix}` : ""}`);
  }
}
