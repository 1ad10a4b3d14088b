import { hash } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import { once, unique } from "../../model/collections.ts";
import { atlas } from "../data/atlas.ts";
import { detailsOf } from "./collect.ts";
import { DICTIONARY_ID_LENGTH } from "./format.ts";

/** Deflate looks back no further than this. */
const DICTIONARY_BYTES = 32_000;
const SAMPLE_BYTES = 8000;
/** Where in the list of modules the samples are taken, in turn, until the dictionary is full. */
const SAMPLE_PLACES = [4, 12, 20, 28, 8, 16, 24, 2, 6, 10, 14, 18, 22, 26, 30].map((place) => place / 32);

/** The ends of a few modules' details, which hold the markup, phrases and paths that most of the others repeat. */
export const dictionary = once((): { id: string; bytes: Buffer<ArrayBuffer> } => {
  const { modules } = atlas;
  let bytes = Buffer.alloc(0);
  for (const path of unique(SAMPLE_PLACES.flatMap((share) => modules[Math.floor(share * modules.length)] ?? []))) {
    if (bytes.length === DICTIONARY_BYTES) break;
    const sample = Buffer.from(JSON.stringify(detailsOf(atlas.module(path), atlas.source(path))));
    bytes = Buffer.concat([sample.subarray(-SAMPLE_BYTES), bytes]).subarray(-DICTIONARY_BYTES);
  }
  return { id: hash("sha256", bytes).slice(0, DICTIONARY_ID_LENGTH), bytes };
});

/** The dictionary's id, then the JSON deflated against it. That is a quarter smaller than gzip of each file alone. */
export function packed(details: unknown): Buffer<ArrayBuffer> {
  const { id, bytes } = dictionary();
  return Buffer.concat([Buffer.from(id), deflateRawSync(JSON.stringify(details), { dictionary: bytes })]);
}
