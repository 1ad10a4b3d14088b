// Lets Node load the source itself, which vitest.config.ts keeps away from Vite. It runs once in each process.
import { findSourceMap, register } from "node:module";

register("./typescript-hooks.mjs", import.meta.url);
process.setSourceMapsEnabled(true);

function placeAsWritten(place: string, url: string, line: string, column: string): string {
  const origin = findSourceMap(url)?.findOrigin(Number(line), Number(column));
  return origin && "lineNumber" in origin ? `${url}:${origin.lineNumber}:${origin.columnNumber}` : place;
}

// Vite writes the stack traces, and corrects the lines only of the files that it loaded.
const stackByVite = Error.prepareStackTrace;
Error.prepareStackTrace = (error, frames) =>
  stackByVite(error, frames).replace(/(file:\S+\.ts):(\d+):(\d+)/g, placeAsWritten);
