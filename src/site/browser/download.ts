import { pageHref } from "../routes.ts";

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Some hosts send a `.gz` file in a way that has the browser unpack it, and others don't. */
function gunzipped(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream();
  return new Response(isGzip(bytes) ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).text();
}

/** A JSON file of the site, gzipped or not. */
export const downloadJson = <T>(route: string): Promise<T> => downloadJsonAt(pageHref(route));

export const downloadJsonAt = async <T>(href: string): Promise<T> =>
  JSON.parse(await gunzipped(await downloadBytes(href)));

export async function downloadBytes(href: string, cache?: RequestCache): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(href, { cache });
  if (!response.ok) throw new Error(`${href} answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
