import type { ManifestReader } from "../../shared/manifests.ts";
import type { BuildFacts } from "./build.ts";
import { readCMake } from "./cmake.ts";
import { readCompileCommands } from "./compile-commands.ts";
import { MAKEFILES, readMakefiles } from "./make.ts";
import { readMeson } from "./meson.ts";

export const MANIFESTS = new RegExp(
  `^(CMakeLists\\.txt|meson\\.build|compile_commands\\.json)$|\\.(cmake|mk)$|${MAKEFILES.source}`,
);

/** `compiled` has the exact search paths of the files that a compilation database lists. */
export function readBuild(reader: ManifestReader): BuildFacts & { compiled: Map<string, string[]> } {
  const build: BuildFacts = { searchPaths: [], projects: [], executables: [] };
  readCMake(reader, build);
  readMeson(reader, build);
  readMakefiles(reader, build);
  return { ...build, compiled: readCompileCommands(reader, build) };
}
