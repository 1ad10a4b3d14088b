import fc from "fast-check";
import { expect, test } from "vitest";
import { groundedIn } from "../../src/model/grounding.ts";
import { drawServices } from "../../src/views/services/diagram.ts";

const grounding = groundedIn("infra", "compose/service@v1");
const entity = (kind, name, more = {}) => ({ id: `${kind}:${name}`, kind, name, seenAt: [], grounding, ...more });
const needs = (from, to) => ({ kind: "depends-on", from: from.id, to: to.id, file: "compose.yml", line: 1, grounding });

const systems = fc
  .record({
    services: fc.integer({ min: 1, max: 70 }),
    others: fc.nat(15),
    stores: fc.nat(25),
    pairs: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 150, size: "max" }),
  })
  .map(({ services, others, stores, pairs }) => {
    const some = (count, make) => Array.from({ length: count }, (_, at) => make(at));
    const own = some(services, (at) => entity("service", `own${at}`, { folder: `team${at % 4}/own${at}` }));
    const web = entity("service", "web", { folder: "web", technology: "Vue" });
    const entities = [
      web,
      ...own,
      ...some(others, (at) => entity("service", `other${at}`)),
      ...some(stores, (at) => entity("datastore", `store${at}`, { technology: at % 2 ? "Redis" : "MySQL" })),
    ];
    const relations = pairs.map(([from, to]) => needs(own[from % own.length], entities[to % entities.length]));
    return { files: [], entities, relations: [needs(web, own[0]), ...relations] };
  });

test("however large a system is, each part is a box or in a group, and each can be seen among its neighbours", () => {
  fc.assert(
    fc.property(systems, (graph) => {
      const { diagram, closeUps } = drawServices(graph);
      const drawn = diagram.nodes.flatMap(({ id }) => diagram.groups?.find((each) => each.id === id)?.members ?? id);
      expect(drawn.sort()).toEqual(graph.entities.map(({ id }) => id).sort());
      for (const { id, diagram: near } of closeUps) {
        expect(near.omittedNodes).toBe(0);
        if (!id.startsWith("group")) expect(near.nodes.map((node) => node.id)).toContain(id);
      }
    }),
    { seed: 17, numRuns: 12 },
  );
});

test("containers that run none of the code are grouped first, and the front end and the stores stay", () => {
  const web = entity("service", "web", { folder: "web", technology: "Vue" });
  const others = Array.from({ length: 40 }, (_, at) => entity("service", `tool${at}`));
  const store = entity("datastore", "db");
  const { diagram } = drawServices({ files: [], entities: [web, store, ...others], relations: [needs(web, store)] });
  expect(diagram.nodes.map(({ label }) => label).sort()).toEqual(["Other containers", "db", "web"]);
});
