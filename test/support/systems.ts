import { TestRunner } from "vitest";

export const ON_WINDOWS = process.platform === "win32";

/** A character or a device's name that Windows reserves, or a dot or space at a name's end. */
const NOT_ON_WINDOWS = /[<>:"|?*\\\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[^.][. ]+$/iu;

/** Why a system's usual file system could not hold all of these paths as they are, if it could not. */
export function whyUnwritable(paths: string[], platform = process.platform): string | undefined {
  if (platform !== "win32" && platform !== "darwin") return undefined;
  const refused = paths.find(
    (path) => platform === "win32" && path.split("/").some((name) => NOT_ON_WINDOWS.test(name)),
  );
  if (refused !== undefined) return `Windows cannot name a file ${JSON.stringify(refused)}`;
  const withFolders = paths.flatMap((path) => path.split("/").map((_, at, names) => names.slice(0, at + 1).join("/")));
  const spellings = new Map<string, string>();
  for (const path of withFolders) {
    const folded = (platform === "darwin" ? path.normalize() : path).toLowerCase();
    const twin = spellings.get(folded) ?? path;
    if (twin !== path) return `this file system takes ${path} for ${twin}`;
    spellings.set(folded, path);
  }
  return undefined;
}

/** Ends the running test as skipped, with the reason, where its files cannot exist. */
export function skipUnlessWritable(paths: string[]): void {
  const reason = whyUnwritable(paths);
  if (reason) TestRunner.getCurrentTest()?.context.skip(reason);
}
