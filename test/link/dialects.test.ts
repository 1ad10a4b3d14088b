import { expect, test } from "vitest";
import { infer } from "../../src/frameworks/infer.ts";
import { adapterFor } from "../../src/languages/registry.ts";
import { link } from "../../src/link/link.ts";
import { readSettings } from "../../src/pipeline/config-file.ts";
import { treeOf } from "../../src/snapshot/snapshot.ts";
import { Ledger } from "../../src/store/ledger.ts";
import { listingOf } from "../store/memory.ts";

test("the dialects of a family name each other's code, and each keeps its own lookup rules", async () => {
  const texts = {
    "main.py": "from plain import *\nfrom other import *\n_plain()\n_other()\n",
    "plain.py": "def _plain(): ...\n",
    "other.py": "def _other(): ...\n",
  };
  const python = adapterFor("a.py");
  const rules = { ...python.dialect.rules, wildcardTakes: () => true };
  const variant = { ...python, dialect: { ...python.dialect, rules } };
  const callsWith = async (languageOf) => {
    const files = [];
    for (const [path, text] of Object.entries(texts)) {
      const facts = await python.dialect.extract(text, ".py");
      files.push({ path, language: languageOf(path), hash: path, test: false, suite: false, facts: () => facts });
    }
    const [ledger, listing] = [new Ledger(), listingOf(texts)];
    const { edges } = link({ files, tree: treeOf(listing, []), layout: "" }, ledger, (program, questions) =>
      infer(program, questions, readSettings(listing), []),
    );
    const calls = edges.flatMap((entry) => ledger.answerOf(entry)).filter(({ kind }) => kind === "call");
    return calls.filter(({ certainty }) => certainty === "certain").map(({ to }) => to);
  };
  expect(await callsWith(() => python)).toEqual([]);
  expect(await callsWith((path) => (path === "other.py" ? variant : python))).toEqual(["other.py#_other"]);
});
