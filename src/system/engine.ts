import { setFlagsFromString } from "node:v8";

/** Has V8 wait longer before it optimises a function. By Node's major version, since V8 renames its flags. */
const OPTIMISE_LATER: Record<string, string> = {
  20: "--interrupt-budget=400000",
  24: "--invocation-count-for-turbofan=30000",
};

/**
 * For a process that does nothing but run archatlas. Each stage ends too soon for most of V8's optimising to pay
 * for itself: it took a third of the CPU time, on the cores that the parsers need.
 */
export function tuneEngine(): void {
  const later = OPTIMISE_LATER[Number.parseInt(process.versions.node, 10)];
  for (const flag of ["--no-turbo-inlining", later]) if (flag) setFlagsFromString(flag);
}
