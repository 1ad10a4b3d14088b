import { join } from "node:path";
import { expect, test } from "vitest";
import { check, diff, formatCheck, formatDiff } from "../../src/index.ts";
import { history } from "../support/repository.ts";

const SHOP = {
  "a.py": "import b\n",
  "b.py": "",
  "archatlas.yml": "rules: [{ name: down, level: warning, reason: b is shared., forbid: { from: b.py, to: a.py } }]",
};

async function reportsOn(folder: string, text: string) {
  const inFolder = (files) => Object.fromEntries(Object.entries(files).map(([path, is]) => [`${folder}/${path}`, is]));
  const state = history(inFolder(SHOP), inFolder({ "b.py": text }));
  const options = { ...state, dir: join(state.dir, folder) };
  const [report, checked] = [await diff(options), await check(options)];
  return {
    report,
    ofDiff: JSON.parse(formatDiff(report, "gitlab")),
    ofCheck: JSON.parse(formatCheck(checked, "gitlab")),
  };
}

const fingerprintsOf = (entries) => entries.map(({ fingerprint }) => fingerprint);

test("an entry has the fields that GitLab needs, with its path from the repository's root", async () => {
  const { ofDiff, ofCheck } = await reportsOn("shop", "\nimport a\n");
  const violation = {
    description: expect.stringMatching(/a\.py.* b is shared\.$/),
    check_name: "down",
    fingerprint: expect.stringMatching(/^[0-9a-f]{32}$/),
    severity: "minor",
    location: { path: "shop/b.py", lines: { begin: 2 } },
  };
  expect(ofDiff).toEqual([expect.objectContaining({ check_name: "new-cycle", severity: "major" }), violation]);
  expect(ofCheck).toEqual([violation]);
});

test("a fingerprint outlives a moved line, and is shared by no other entry or folder", async () => {
  const [here, moved] = [await reportsOn("shop", "import a\n"), await reportsOn("shop", "\n\nimport a\n")];
  expect(fingerprintsOf(moved.ofDiff)).toEqual(fingerprintsOf(here.ofDiff));
  const twice = { ...here.report, findings: [...here.report.findings, ...here.report.findings] };
  const all = [...JSON.parse(formatDiff(twice, "gitlab")), ...(await reportsOn("till", "import a\n")).ofDiff];
  expect(new Set(fingerprintsOf(all)).size).toBe(6);
});

test("a file that could not be read is an entry, and a clean change gives an empty list", async () => {
  const [first, later] = [await reportsOn("shop", "def (:\n"), await reportsOn("shop", "\n\ndef (:\n")];
  expect(first.ofDiff).toMatchObject([
    { check_name: "analysis-gap", severity: "info", location: { path: "shop/b.py" } },
  ]);
  expect(fingerprintsOf(later.ofDiff)).toEqual(fingerprintsOf(first.ofDiff));
  expect((await reportsOn("shop", "x = 1\n")).ofDiff).toEqual([]);
});
