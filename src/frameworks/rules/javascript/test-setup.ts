import type { Detection } from "../../detections.ts";
import type { Rule } from "../../rule.ts";

/** A runner loads its set-up files before each test file, so whatever changes them reaches every test. */
export const setupFiles = (runner: string): Rule => ({
  id: "setup-file",
  file: /./,
  inTests: true,
  emit: (file, program) =>
    (file.suite ? (file.setup.preloads ?? []) : []).flatMap(({ runner: own, path, sure }): Detection[] => {
      const target = own === runner ? program.file(path) : undefined;
      const fallbacks = sure ? [] : (["possible-link"] as const);
      return target
        ? [{ is: "link", kind: "import", by: file, to: { target }, timing: "load", fallbacks: [...fallbacks] }]
        : [];
    }),
});
