import { vi } from "vitest";
import { commitAll, write } from "../../support/repository.ts";

/** Commits files on a day counted from the start of 2020. */
export function commitOnDay(dir, day, files) {
  vi.stubEnv("GIT_COMMITTER_DATE", new Date(Date.UTC(2020, 0, 1 + day)).toISOString());
  try {
    return commitAll(write(files, dir));
  } finally {
    vi.unstubAllEnvs();
  }
}
