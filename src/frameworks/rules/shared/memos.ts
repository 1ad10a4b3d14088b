import type { LinkedProgram } from "../../../model/linked.ts";
import { documentsOf } from "../../readers/document.ts";

// A rule runs again on a file only if something that it read there has changed. A memo that outlives one file's rules
// would hide such reads, so rules remember things through these two alone.

type OfProgram<T> = (program: LinkedProgram) => T;

/** Works something out once for all files. What it gives must be complete, and keep no memo of its own. */
export function perProgram<T>(compute: OfProgram<T>): OfProgram<T> {
  const work = (program: LinkedProgram) => ({ value: compute(program), complaints: documentsOf(program).complaints });
  return (program) => {
    const { value, complaints } = program.shared(work);
    if (complaints.length > 0) documentsOf(program).repeat(complaints);
    return value;
  };
}

/** Makes something once for each file that the rules run on. It may keep memos. */
export const perFile =
  <T>(compute: OfProgram<T>): OfProgram<T> =>
  (program) =>
    program.local(compute);
