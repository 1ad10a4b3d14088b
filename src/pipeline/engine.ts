import { setFlagsFromString } from "node:v8";

/**
 * For a process that does nothing but run archatlas. A run ends too soon for V8's inlining to pay for itself:
 * on Node 20, compiling it took a quarter of the CPU time, and left the code no faster.
 */
export function tuneEngine(): void {
  setFlagsFromString("--no-turbo-inlining");
}
