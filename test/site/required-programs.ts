import { existsSync } from "node:fs";
import path from "node:path";

/** The program that an environment variable names, or else the first of these names on PATH. */
export const findProgram = (variable: string, names: string[]): string | undefined =>
  process.env[variable] ||
  [...(process.env.PATH ?? "").split(path.delimiter), "/usr/sbin"]
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));

/** Whether the tests that need a program can run. Without it they are left out loudly, and in CI they fail. */
export function isInstalled(program: string | undefined, advice: string): boolean {
  if (program) return true;
  if (process.env.CI) throw new Error(advice);
  // Vitest hides the console of a file whose tests are all skipped.
  process.stderr.write(
    `\n${"!".repeat(80)}\nBROWSER TESTS OF THE SITE WERE LEFT OUT.\n${advice}\n${"!".repeat(80)}\n\n`,
  );
  return false;
}
