// The child process of `extractIsolated`.
import { type ExtractionJob, extract } from "./worker.ts";

process.on("message", async (job: ExtractionJob) => process.send?.(await extract(job)));
