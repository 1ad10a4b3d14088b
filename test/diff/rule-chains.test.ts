import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSettings } from "../../src/config/settings.ts";
import { checkRules } from "../../src/diff/rules/check.ts";
import { proposeLayers } from "../../src/diff/rules/propose.ts";
import { configText } from "../../src/init/config.ts";
import { SEEDED, sketch } from "../support/sketch.ts";

const FILES = ["ui", "mid", "kit", "db"].flatMap((folder) => [..."abc"].map((name) => `${folder}/${name}.ts`));
const file = fc.constantFrom(...FILES);
const imports = fc.array(
  fc.tuple(file, file).filter(([from, to]) => from !== to),
  { maxLength: 24, size: "max" },
);
const sideOf = (pairs) => ({
  graph: sketch([...FILES, ...pairs.map((pair) => pair.join(" -> "))].join("\n")),
  textOf: () => "",
});
const findingsOf = (side, config) => checkRules(side, parseSettings(config, "archatlas.yml"), "shop");
const FAR = "rules:\n  - name: r\n    follow: indirect\n    forbid: { from: ui, to: db }";

test("a file is reported exactly when it reaches what is forbidden, and each chain is made of real imports", () => {
  fc.assert(
    fc.property(imports, (pairs) => {
      const reaches = (start) => {
        const seen = new Set([start]);
        for (const at of seen)
          if (at === start || /^(mid|kit)/.test(at)) for (const [from, to] of pairs) if (from === at) seen.add(to);
        return [...seen].some((each) => each.startsWith("db"));
      };
      const findings = findingsOf(sideOf(pairs), FAR);
      expect([...new Set(findings.map(({ file }) => file))]).toEqual(FILES.slice(0, 3).filter(reaches));
      for (const { file, evidence = [] } of findings)
        for (const [index, hop] of evidence.entries()) {
          expect(hop.file).toBe(evidence[index - 1]?.to ?? file);
          expect(pairs).toContainEqual([hop.file, hop.to]);
        }
    }),
    SEEDED,
  );
});

test("an exception is called unused only if removing it changes nothing", () => {
  fc.assert(
    fc.property(imports, file, file, (pairs, from, to) => {
      const side = sideOf(pairs);
      const findings = findingsOf(side, `${FAR}\n    except: [{ from: ${from}, to: ${to}, reason: Old. }]`);
      const violators = (all) => [...new Set(all.flatMap(({ rule, file }) => (rule === "r" ? file : [])))];
      const [left, before] = [violators(findings), violators(findingsOf(side, FAR))];
      if (findings.some(({ rule }) => rule === "unused-exception")) expect(left).toEqual(before);
      else expect(before).toEqual(expect.arrayContaining(left));
    }),
    SEEDED,
  );
});

test("whatever layers are proposed hold once they are uncommented", () => {
  let proposed = 0;
  fc.assert(
    fc.property(imports, (pairs) => {
      const side = sideOf(pairs);
      const proposals = proposeLayers(side, parseSettings(undefined, "archatlas.yml"), "shop");
      if (proposals.length === 0) return;
      proposed++;
      const text = configText(proposals);
      expect(findingsOf(side, text.slice(text.indexOf("# rules:")).replace(/^# /gm, ""))).toEqual([]);
    }),
    SEEDED,
  );
  expect(proposed).toBeGreaterThan(5);
});
