import { adapterFor } from "../languages/registry.ts";
import { extensionOf } from "../model/paths.ts";

export interface Job {
  path: string;
  text: string;
}

/** Facts travel as JSON, which crosses threads faster than objects do and is what the cache keeps. */
export type Outcome = { json: string } | { failure: string };

export default async function extractBatch(jobs: Job[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { path, text } of jobs) {
    try {
      outcomes.push({ json: JSON.stringify(await adapterFor(path)?.language.extract(text, extensionOf(path))) });
    } catch (error) {
      outcomes.push({
        failure:
          error instanceof RangeError
            ? "It is nested too deeply to read."
            : `Reading it failed: ${(error as Error).message}`,
      });
    }
  }
  return outcomes;
}
