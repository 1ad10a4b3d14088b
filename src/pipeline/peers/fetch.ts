import { plural, quote } from "../../analysis/wording.ts";
import { SURFACE_FILE, type Surface } from "../../model/surface.ts";
import { MOST_BYTES, parseSurface, tooLarge, UnreadPeerError } from "./parse.ts";

export interface Fetching {
  seconds: number;
  tokenFor(url: URL): string | undefined;
}

const MOST_REDIRECTS = 3;

/** Counted as it is unpacked, so that neither a false length nor compression gets past the limit. */
async function bodyOf({ headers, body }: Response): Promise<Uint8Array> {
  if (Number(headers.get("content-length")) > MOST_BYTES) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function refusalOf(status: number, hadToken: boolean): UnreadPeerError {
  if (status === 401 || status === 403)
    return new UnreadPeerError(`Its host answered ${status}${hadToken ? " to the token" : ", and no token was sent"}.`);
  const hint = status === 404 ? `: no ${SURFACE_FILE} is published there, or it is private` : "";
  return new UnreadPeerError(`Its host answered ${status}${hint}.`);
}

async function download(start: URL, token: string | undefined, signal: AbortSignal): Promise<Uint8Array> {
  const headers = { accept: "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  let url = start;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(url, { headers, redirect: "manual", signal });
    const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
    if (response.ok) return bodyOf(response);
    await response.body?.cancel();
    if (location === null || !URL.canParse(location, url.href)) throw refusalOf(response.status, token !== undefined);
    url = new URL(location, url);
    // The user did not name that origin, and the token must not go to it.
    if (url.origin !== start.origin)
      throw new UnreadPeerError(
        `It redirects to ${quote(url.origin)}, which is not followed. Name the peer by its final address.`,
      );
  }
  throw new UnreadPeerError(`It redirects more than ${MOST_REDIRECTS} times.`);
}

/** The surface of a published atlas. An address that ends in `.json` is that of the file itself. */
export async function fetchSurface(address: string, { seconds, tokenFor }: Fetching): Promise<Surface> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new UnreadPeerError("It is not an http(s) address.");
  if (url.username || url.password)
    throw new UnreadPeerError("Its address holds a user's name or a password. Give a token for its host instead.");
  const atlasUrl = url.pathname.endsWith(".json")
    ? undefined
    : url.origin + url.pathname.replace(/\/*(index\.html)?$/, "/");
  if (atlasUrl) url.pathname = new URL(SURFACE_FILE, atlasUrl).pathname;
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), seconds * 1000);
  try {
    const surface = parseSurface(await download(url, tokenFor(url), done.signal));
    return { ...surface, atlasUrl: atlasUrl ?? surface.atlasUrl };
  } catch (error) {
    if (error instanceof UnreadPeerError) throw error;
    if (done.signal.aborted) throw new UnreadPeerError(`It did not arrive within ${plural(seconds, "second")}.`);
    const { code = "the connection failed" } = ((error as Error).cause ?? {}) as { code?: string };
    throw new UnreadPeerError(`It could not be fetched (${code}).`);
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}
