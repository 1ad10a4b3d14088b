import { loadedLater } from "../../model/collections.ts";
import type { LanguageFamily } from "../contract/adapter.ts";
import type { Binding, Facts } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { plainOutline, staticMethodsOf } from "../shared/outline.ts";
import { MANIFESTS } from "./builds.ts";
import { kotlin } from "./kotlin/index.ts";
import { rules } from "./rules.ts";
import { sharing } from "./sharing.ts";
import { isJavaTest, JavaWorkspace } from "./workspace.ts";

/** A Java file's name says which class it has, and a Kotlin file's says nothing. */
function outline(facts: Facts, path: string): Outline {
  // The class that holds a file's top level for Java clashes with no other.
  const isWritten = ({ declaration = -1 }: Binding): boolean =>
    !facts.declarations[declaration]?.traits?.includes("facade");
  const bindings = path.endsWith(".java") ? undefined : facts.scopes[facts.exports]?.bindings.filter(isWritten);
  return {
    ...plainOutline(facts),
    staticMethods: staticMethodsOf(facts),
    exported: bindings && { bindings: bindings.map(({ name }) => ({ name })) },
  };
}

export const java: LanguageFamily = {
  id: "java",
  sharing,
  dialects: [
    {
      id: "java",
      label: "Java",
      extensions: [".java"],
      parser: "tree-sitter-java",
      extract: loadedLater(async () => (await import("./extract.ts")).extractJava),
      rules,
    },
    kotlin,
  ],
  manifests: MANIFESTS,
  harmlessCycles: true,
  usage: {
    implicitNames:
      "^(main|premain|toString|equals|hashCode|clone|finalize|compareTo|close|run|(read|write)(Object|Resolve|Replace)|readObjectNoData)$",
    inertMarkers:
      "^(Deprecated|SuppressWarnings|SafeVarargs|FunctionalInterface|Nullable|Non[Nn]ull|NotNull|VisibleForTesting|interface|Suppress|OptIn|Throws|Jvm[A-Z]\\w+|Composable)$",
    accessors: "^(get|set|is)[A-Z]",
  },
  conventions: {
    sourceFolders: ["java", "kotlin"],
    packageFiles: ["module-info.java"],
    docFiles: ["package-info.java"],
  },
  isTest: isJavaTest,
  isSuite: (path, { uses }) =>
    /(Tests?|IT)\.(java|kt)$|Spec\.kt$/.test(path) ||
    uses.some(({ kind, name }) => kind === "type" && /^(Parameterized)?Test$/.test(name)),
  outline,
  workspace: (tree, outlines) => new JavaWorkspace(tree, outlines),
  rules,
};
