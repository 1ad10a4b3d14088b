import { loadedLater, once } from "../../model/collections.ts";
import type { Dialect, LanguageFamily } from "../contract/adapter.ts";
import { plainOutline } from "../shared/outline.ts";
import { PLAIN_RULES } from "../shared/plain-rules.ts";
import { words } from "../shared/tables.ts";
import { CobolWorkspace, isCobolTest } from "./workspace.ts";

/** Its binder looks names up, so the linker's evaluator has nothing to ask. */
const rules = PLAIN_RULES;

const inEitherCase = (list: string): string[] => words(list).flatMap((each) => [each, each.toUpperCase()]);

const UNMISTAKABLE = /\.(cbl|cob|cobol|jcl)$/i;

/** For extensions that other tools use too. */
const besideCobol =
  (extensions: RegExp): Dialect["claimsIn"] =>
  (tree) => {
    const hasCobol = once(() => tree.paths.some((path) => UNMISTAKABLE.test(path)));
    return (path) => extensions.test(path) && hasCobol();
  };

export const cobol: LanguageFamily = {
  id: "cobol",
  dialects: [
    {
      id: "cobol",
      label: "COBOL",
      extensions: inEitherCase(".cbl .cob .cobol .cpy .pco .sqb"),
      claimsIn: besideCobol(/\.(cbl|cob|cpy|copy|cbk|cpb|dcl|dclgen|ccp)$/i),
      parser: "archatlas",
      extract: loadedLater(async () => (await import("./extract.ts")).extractCobol),
      rules,
    },
    {
      id: "jcl",
      label: "JCL",
      extensions: inEitherCase(".jcl"),
      claimsIn: besideCobol(/\.(jcl|prc|proc|jclproc)$/i),
      parser: "archatlas",
      extract: loadedLater(async () => (await import("./jcl/extract.ts")).extractJcl),
      rules,
    },
    {
      id: "csd",
      label: "CICS definitions",
      extensions: [],
      claimsIn: besideCobol(/\.csd$/i),
      parser: "archatlas",
      extract: loadedLater(async () => (await import("./jcl/definitions.ts")).extractDefinitions),
      rules,
    },
  ],
  manifests: /^$/,
  harmlessCycles: false,
  loadsByCalling: true,
  usage: { emptySignatures: "\\. EXIT\\.$" },
  conventions: {
    configurableDialects: [
      ["cobol", "COBOL programs and copybooks."],
      ["jcl", "JCL jobs and procedures."],
      ["csd", "CICS resource definitions."],
    ],
    sortsFilesByKind: true,
  },
  isTest: isCobolTest,
  isSuite: (_, facts) => facts.isWhole === true,
  outline: (facts) => ({ ...plainOutline(facts), isWhole: facts.isWhole, importedAs: facts.importedAs }),
  workspace: (tree, outlines) => new CobolWorkspace(tree, outlines),
  loadBinder: async () => (await import("./binding/binder.ts")).bind,
  rules,
};
