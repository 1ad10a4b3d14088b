import { gzipSync } from "node:zlib";

/** For data that only a script reads, and that grows with the repository: hosts count the bytes that they store. */
export const gzippedJson = (value: unknown): Response => new Response(gzipSync(JSON.stringify(value)));
