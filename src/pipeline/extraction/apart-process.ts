// The other end of `extractApart`.
import { extract, type Job } from "./worker.ts";

process.on("message", async (job: Job) => process.send?.(await extract(job)));
