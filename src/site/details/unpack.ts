import { downloadBytes } from "../browser/download.ts";
import { pageHref } from "../routes.ts";
import { type Details, DICTIONARY_ID_LENGTH, dictionaryRoute } from "./format.ts";

/** Browsers take no preset dictionary. A stored block in front of the stream does the same, and is cut from the output. */
export async function inflate(stream: Uint8Array<ArrayBuffer>, dictionary: Uint8Array<ArrayBuffer>): Promise<string> {
  const { length } = dictionary;
  const blockHeader = Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8);
  const output = new Blob([blockHeader, dictionary, stream])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"));
  return new TextDecoder().decode((await new Response(output).arrayBuffer()).slice(length));
}

/** Reads what pack.ts wrote. */
async function read(href: string, cache?: RequestCache): Promise<Details> {
  const bytes = await downloadBytes(href, cache);
  const id = new TextDecoder().decode(bytes.subarray(0, DICTIONARY_ID_LENGTH));
  if (!/^[0-9a-f]+$/.test(id)) throw new Error(`${href} holds no details of a module`);
  const dictionary = await downloadBytes(pageHref(dictionaryRoute(id)));
  return JSON.parse(await inflate(bytes.subarray(DICTIONARY_ID_LENGTH), dictionary));
}

/** The browser may have kept an earlier build's details, whose dictionary is gone. Reloading the page would not replace them. */
export const downloadDetails = (href: string): Promise<Details> => read(href).catch(() => read(href, "reload"));
