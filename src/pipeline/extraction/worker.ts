import { adapterNamed } from "../../languages/registry.ts";
import { PARSE_SECONDS, ParseTimeout } from "../../languages/shared/limits.ts";
import { extensionOf } from "../../model/paths.ts";
import { pack } from "../../store/packing.ts";
import { mayNestDeeply } from "./depth.ts";

export interface ExtractionJob {
  path: string;
  language: string;
  text: string;
}

/** Facts travel packed, which crosses threads faster than objects do and is what the cache keeps. */
export type ExtractionResult = { packed: string } | { failure: string };

export const TOO_DEEP = "It is nested too deeply to read.";
const PARSER_EXHAUSTED = "Its parser ran out of stack or memory on it.";
export const TOO_SLOW = `It took over ${PARSE_SECONDS} seconds to parse. List it under "exclude" to save that time.`;

/** Whether the same text would fail again. Any other failure may be this machine's. */
export const isPermanent = (failure: string): boolean => failure === TOO_DEEP || failure === PARSER_EXHAUSTED;

export async function extract(job: ExtractionJob, mayRetry = true): Promise<ExtractionResult> {
  const { path, language, text } = job;
  try {
    return { packed: pack(await adapterNamed(language)?.dialect.extract(text, extensionOf(path))) };
  } catch (error) {
    if (error instanceof ParseTimeout) return { failure: TOO_SLOW };
    if (error instanceof RangeError) return { failure: TOO_DEEP };
    if ((error as Error).name !== "RuntimeError") return { failure: `Reading it failed: ${(error as Error).message}` };
    // An earlier file may have damaged the WebAssembly parser, which has now been replaced.
    return mayRetry ? extract(job, false) : { failure: PARSER_EXHAUSTED };
  }
}

/** WebAssembly's faults can be caught. oxc is native code, and its faults end the process. */
const isRisky = ({ language, text }: ExtractionJob): boolean =>
  adapterNamed(language)?.dialect.parser === "oxc" && mayNestDeeply(text);

/** Extracts a batch of files. The result is undefined for one that is only safe to read in a process of its own. */
export default async function extractBatch(jobs: ExtractionJob[]): Promise<(ExtractionResult | undefined)[]> {
  const outcomes: (ExtractionResult | undefined)[] = [];
  for (const job of jobs) outcomes.push(isRisky(job) ? undefined : await extract(job));
  return outcomes;
}
