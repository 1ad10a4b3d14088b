import fc from "fast-check";
import { expect, test } from "vitest";
import { pathTree } from "../../src/frameworks/assemble/path-tree.ts";
import { sharedSegments } from "../../src/model/http.ts";
import { SEEDED } from "../support/sketch.ts";

const anyPath = fc
  .array(fc.constantFrom("api", "a", "A", "b", "{}", "{id}", "v{n}"), { maxLength: 4 })
  .map((parts) => `/${parts.join("/")}`);

test("the tree gives every endpoint that a request can match, in their order", () => {
  fc.assert(
    fc.property(fc.array(anyPath, { maxLength: 30, size: "max" }), anyPath, (paths, request) => {
      const endpoints = paths.map((path, at) => ({ path, at }));
      const tails = request.split("/").map((_, at, parts) => `/${parts.slice(at).join("/")}`);
      const fits = ({ path }) =>
        sharedSegments(request, path, false) > 0 ||
        tails.some((tail) => sharedSegments(tail, path, true) !== undefined);
      expect(pathTree(endpoints)(request).filter(fits)).toEqual(endpoints.filter(fits));
    }),
    SEEDED,
  );
});

test("the tree leaves out endpoints whose paths end differently from the request's", () => {
  const endpoints = ["/api/a/{id}", "/api/b/{id}", "/api/b"].map((path) => ({ path }));
  expect(pathTree(endpoints)("/api/a/{}")).toEqual([{ path: "/api/a/{id}" }]);
});
