import { hash } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import { once } from "../../model/collections.ts";
import { atlas } from "../data/atlas.ts";
import { detailsOf } from "./collect.ts";
import { DICTIONARY_ID_LENGTH } from "./format.ts";

const SAMPLES = 4;
/** Together the samples fit deflate's window of 32 KB. */
const SAMPLE_BYTES = 8000;

/** The ends of a few modules' details, which hold the markup, phrases and paths that most of the others repeat. */
export const dictionary = once((): { id: string; bytes: Buffer<ArrayBuffer> } => {
  const { modules } = atlas;
  const samples = Array.from({ length: Math.min(SAMPLES, modules.length) }, (_, at) => {
    const path = modules[Math.floor(((at + 0.5) * modules.length) / Math.min(SAMPLES, modules.length))] as string;
    return Buffer.from(JSON.stringify(detailsOf(atlas.module(path), atlas.source(path)))).subarray(-SAMPLE_BYTES);
  });
  const bytes = Buffer.concat(samples);
  return { id: hash("sha256", bytes).slice(0, DICTIONARY_ID_LENGTH), bytes };
});

/** The dictionary's id, then the JSON deflated against it. That is a quarter smaller than gzip of each file alone. */
export function packed(details: unknown): Buffer<ArrayBuffer> {
  const { id, bytes } = dictionary();
  return Buffer.concat([Buffer.from(id), deflateRawSync(JSON.stringify(details), { dictionary: bytes })]);
}
