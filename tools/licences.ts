import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";

const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|notice|copying)([-.]\w+)?(?<!\.[cm]?[jt]s)(\.(md|txt))?$/i;

/** The folders that may hold a notice for each bundled package: its own, and those of the code that it has vendored. */
function foldersByPackage(moduleIds: Iterable<string>): Map<string, Set<string>> {
  const packages = new Map<string, Set<string>>();
  for (const id of moduleIds) {
    const file = id.replaceAll("\\", "/");
    const [root] = PACKAGE_FOLDER.exec(file) ?? [];
    if (!root || !existsSync(join(root, "package.json"))) continue;
    const folders = packages.get(root) ?? new Set([root]);
    for (let folder = dirname(file); folder.length > root.length; folder = posix.dirname(folder)) folders.add(folder);
    packages.set(root, folders);
  }
  return packages;
}

function noticeOf(root: string, folders: Set<string>): string {
  const { name, version, license } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim()),
  );
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, but states no licence`);
  return [`==== ${name} ${version}${license ? ` (${license})` : ""}`, ...texts].join("\n\n");
}

/** The licences of the packages that these modules belong to, as one text. */
export function licencesOf(moduleIds: Iterable<string>): string {
  const notices = [...foldersByPackage(moduleIds)].map(([root, folders]) => noticeOf(root, folders));
  return `${["The files here hold code from these packages.", ...[...new Set(notices)].sort()].join("\n\n")}\n`;
}
