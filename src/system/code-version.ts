import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { once } from "../model/collections.ts";
import { packageFile } from "./package-files.ts";

/** A hash of the source and of the packages that it uses. The build puts the value in place of this module. */
export const codeVersion = once((): string => {
  const sources = readdirSync(packageFile("src"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts") && !/^site[\\/]/.test(name))
    .map((name) => join("src", name));
  const hash = createHash("sha256");
  for (const file of ["package-lock.json", ...sources.sort()])
    hash.update(readFileSync(packageFile(file))).update("\0");
  return hash.digest("hex").slice(0, 32);
});
