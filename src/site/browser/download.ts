import { pageHref } from "../routes.ts";

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Some hosts send a `.gz` file in a way that has the browser unpack it, and others don't. */
function gunzipped(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream();
  return new Response(isGzip(bytes) ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).text();
}

/** A JSON file of the site, gzipped or not. */
export const downloadJson = <T>(route: string): Promise<T> => downloadJsonAt(pageHref(route));

export async function downloadJsonAt<T>(href: string): Promise<T> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`${href} answered ${response.status}`);
  return JSON.parse(await gunzipped(new Uint8Array(await response.arrayBuffer())));
}
