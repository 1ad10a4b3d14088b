import { createHash } from "node:crypto";

/** A 128-bit hash of some parts, in hex. The parts are kept apart, so "ab", "c" differs from "a", "bc". */
export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex").slice(0, 32);
}
