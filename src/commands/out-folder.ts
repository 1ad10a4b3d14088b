import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const DEFAULT_OUT = ".archatlas";

export function prepareOut(out: string | undefined): string {
  const folder = resolve(out ?? DEFAULT_OUT);
  const isNew = !existsSync(folder) || readdirSync(folder).length === 0;
  mkdirSync(folder, { recursive: true });
  if (isNew && folder === resolve(DEFAULT_OUT)) writeFileSync(join(folder, ".gitignore"), "*\n");
  return folder;
}
