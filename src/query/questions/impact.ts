import { z } from "zod";
import { plural } from "../../analysis/wording.ts";
import { by, groupBy, unique } from "../../model/collections.ts";
import type { Impacted } from "../../model/diff.ts";
import { refLine } from "../../report/levels.ts";
import { hiddenUsesOf, unreadFiles, unseenCallers } from "../blind-spots.ts";
import { hasTests, signatureImpactOf, testLine } from "../fallout.ts";
import { touchesOf, touchLine } from "../neighbours.ts";
import { peerDependents, peerLine, peerMemberNotes, peerNotes } from "../peers.ts";
import { cutLists, defineQuery, limitField, listing, targetField } from "../query.ts";
import { resolveTarget } from "../targets.ts";

export const impact = defineQuery({
  summary: "list what a change to a symbol or module can break, by distance, and the tests to run",
  input: z.object({
    target: targetField,
    depth: z.int().min(1).max(100).optional().describe("how many steps to follow (default: impact_depth, or 3)"),
    limit: limitField(20, "entries at each distance"),
  }),
  arguments: ["target"],
  async answer(repository, { target: written, depth = repository.settings.impactDepth, limit }) {
    const { catalogue } = repository;
    const id = resolveTarget(repository, written);
    const target = catalogue.ref(id);
    const fallout = signatureImpactOf(catalogue, [id]);
    const { impact: all, beyondDepth } = fallout.dependents(depth);
    all.sort(
      by(
        (each) => each.depth,
        (each) => Number(!each.certain),
        (each) => Number(each.test),
      ),
    );
    const rings = [...groupBy(all, (each) => each.depth)];
    const reached = new Set([...catalogue.withMembers(id), ...all.map((each) => each.id)]);
    const endpoints = touchesOf(catalogue, [...reached]).filter(
      ({ by, relation }) => relation === "routes-to" && reached.has(by),
    );
    const hidden = hiddenUsesOf(catalogue, id);
    const tests = fallout.tests();
    const around = await repository.neighbourhood();
    const peers = around && peerDependents(catalogue.graph, around, reached);
    const cut = cutLists({ endpoints, tests, ...(peers && { peers }) }, limit);

    // A step of a chain may be an endpoint or a channel, which has no short id.
    const isCode = (step: string): boolean => Boolean(catalogue.symbol(step) ?? catalogue.file(step));
    const nameOf = (step: string): string => (isCode(step) ? catalogue.ref(step).name : step);
    const lineOf = ({ id: own, certain, line, chain }: Impacted): string => {
      const steps = chain.length === 1 && chain[0] === id ? "" : ` > ${chain.map(nameOf).join(" > ")}`;
      return `${certain ? "" : "~"}${isCode(own) ? refLine(catalogue.ref(own), line) : own}${steps}`;
    };
    const shown = rings.flatMap(([, ring]) => ring.slice(0, limit));
    const possible = all.filter(({ certain }) => !certain).length;
    const files = plural(unique(all.map(({ file }) => file)).length, "file");
    const noTests = hasTests(catalogue) ? "tests: none is seen to reach it" : "tests: the analysed folder has none";
    return {
      data: {
        target,
        depth,
        dependants: shown.map((each) => ({ ...(isCode(each.id) && catalogue.ref(each.id)), ...each })),
        ...cut.data,
        hidden,
        totals: { dependants: all.length, ...cut.data.totals },
      },
      lines: [
        refLine(target),
        `${plural(all.length, "dependent")} in ${files} within ${plural(depth, "step")}${possible > 0 ? `; ${possible} only possible (~)` : ""}`,
        ...rings.flatMap(([distance, ring]) => listing(`distance ${distance}`, ring, limit, lineOf)),
        ...listing("endpoints", endpoints, limit, touchLine),
        ...listing("in other repositories", peers ?? [], limit, peerLine),
        ...(tests.length > 0 ? listing("tests", tests, limit, testLine) : [noTests]),
      ],
      notes: [
        ...(shown.length < all.length ? [`${all.length - shown.length} dependents left out; raise --limit.`] : []),
        ...cut.notes,
        ...(beyondDepth > 0 ? [`${beyondDepth} more at distance ${depth + 1}; raise --depth.`] : []),
        ...unseenCallers(catalogue, id, hidden),
        ...unreadFiles(catalogue, target.file),
        ...peerMemberNotes(catalogue.graph, around, [...catalogue.withMembers(id)]),
        ...peerNotes(around),
      ],
    };
  },
});
