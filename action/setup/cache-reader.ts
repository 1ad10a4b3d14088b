import { createHash } from "node:crypto";
import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { run } from "./run.ts";

// The toolkit comes from npm and is slow to load, so a warm run reads the Actions cache without it. This reads what the
// toolkit has saved, by the same requests. A test holds the two together.

const [LOOKUP_SECONDS, DOWNLOAD_SECONDS] = [10, 300];

interface CacheEntry {
  key: string;
  url: string;
}

/** Enterprise Server speaks the first version of the protocol, and github.com the second. */
function speaksSecondVersion(): boolean {
  const { hostname } = new URL(process.env.GITHUB_SERVER_URL || "https://github.com");
  return Boolean(process.env.ACTIONS_CACHE_SERVICE_V2) && /^github\.com$|\.(ghe\.com|localhost)$/.test(hostname);
}

async function request(url: string | URL, seconds: number, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(seconds * 1000) });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Error(`the cache answered ${response.status}`);
}

/** The newest entry that has the first key, or else starts with one of the others. */
async function findEntry(keys: string[], version: string): Promise<CacheEntry | undefined> {
  const { ACTIONS_CACHE_URL, ACTIONS_RESULTS_URL, ACTIONS_RUNTIME_TOKEN } = process.env;
  const authorization = `Bearer ${ACTIONS_RUNTIME_TOKEN}`;
  if (speaksSecondVersion()) {
    const method = "/twirp/github.actions.results.api.v1.CacheService/GetCacheEntryDownloadURL";
    const response = await request(new URL(method, ACTIONS_RESULTS_URL), LOOKUP_SECONDS, {
      method: "POST",
      headers: { authorization, "content-type": "application/json" },
      body: JSON.stringify({ key: keys[0], restore_keys: keys.slice(1), version }),
    });
    const { ok, matched_key: key, signed_download_url: url } = (await response.json()) as Record<string, string>;
    return ok && key && url ? { key, url } : undefined;
  }
  const query = `keys=${encodeURIComponent(keys.join(","))}&version=${version}`;
  const response = await request(
    `${ACTIONS_CACHE_URL || ACTIONS_RESULTS_URL}_apis/artifactcache/cache?${query}`,
    LOOKUP_SECONDS,
    { headers: { authorization, accept: "application/json;api-version=6.0-preview.1" } },
  );
  if (response.status === 204) return undefined;
  const { cacheKey: key, archiveLocation: url } = (await response.json()) as Record<string, string>;
  return key && url ? { key, url } : undefined;
}

const hasZstd = (): Promise<boolean> =>
  run("zstd", ["--quiet", "--version"], {}).then(
    () => true,
    () => false,
  );

/** Restores some paths, and gives the key of the entry that held them. Not for Windows, whose `tar` varies. */
export async function restorePaths(paths: string[], keys: string[]): Promise<string | undefined> {
  const { ACTIONS_CACHE_MODE = "", GITHUB_WORKSPACE = process.cwd(), RUNNER_TEMP = "" } = process.env;
  if (/^(none|write-only)$/i.test(ACTIONS_CACHE_MODE.trim())) return undefined;
  const isZstd = await hasZstd();
  const format = [...paths, isZstd ? "zstd-without-long" : "gzip", "1.0"].join("|");
  const entry = await findEntry(keys, createHash("sha256").update(format).digest("hex"));
  if (!entry) return undefined;
  const folder = mkdtempSync(join(RUNNER_TEMP, "archatlas-archive-"));
  try {
    const archive = join(folder, "archive");
    // The address is signed, and must not be sent the token.
    const { body } = await request(entry.url, DOWNLOAD_SECONDS);
    await pipeline(body ?? [], createWriteStream(archive));
    const unpacking = isZstd ? ["--use-compress-program", "unzstd"] : ["-z"];
    // The archive's paths lead from the workspace.
    await run("tar", ["-xf", archive, "-P", "-C", GITHUB_WORKSPACE, ...unpacking], {});
    return entry.key;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
