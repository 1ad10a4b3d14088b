import fc from "fast-check";
import { expect, test } from "vitest";
import { matcherFor } from "../../src/model/search/matcher.ts";
import { bestFirst, moduleStanding } from "../../src/model/search/standing.ts";
import { SEEDED } from "../support/sketch.ts";

const MODULES = [
  "src/flask/__init__.py",
  "src/flask/app.py",
  "src/flask/helpers.py",
  "src/flask/json/__init__.py",
  "src/flask/json/tag.py",
  "src/flask/sansio/app.py",
  "tests/apps/src/flask/app.py",
  "web/[id].tsx",
];
const SYMBOLS = [
  "tests/test_views.py#Index.dispatch_request",
  "src/flask/app.py#Flask.full_dispatch_request",
  "src/flask/app.py#Flask.dispatch_request",
  "src/flask/app.py#Flask.url_for",
  "src/flask/helpers.py#url_for",
  "src/flask/helpers.py#send_from_directory",
  "src/flask/templating.py#render_template_string",
  "src/flask/templating.py#render_template",
  "src/flask/wrappers.py#Request.blueprint",
  "src/flask/blueprints.py#Blueprint",
  "api/errors.go#convertGRPCError",
  "lib/order.rb#Order.paid?",
  "lib/größe.ts#Größe",
];
const LABELS = [
  "GET /orders",
  "POST /orders",
  "GET /orders/{id}",
  "RPC shop.v1.Orders/Place",
  "order_line",
  "/settings",
];

function found(typed: string): string[] {
  const matcher = matcherFor(typed);
  const ofSymbol = (id) => {
    const [file, qualified] = id.split("#");
    return matcher.symbol(qualified.split(".").at(-1), qualified, file);
  };
  const all = [
    ...SYMBOLS.map((id) => [id, ofSymbol(id)]),
    ...MODULES.map((id) => [id, matcher.module(id)]),
    ...LABELS.map((id) => [id, matcher.label(id)]),
  ];
  const standing = (id) => moduleStanding({ test: id.startsWith("tests/"), generated: false }, 0);
  return all
    .flatMap(([id, match]) => (match ? { id, score: match.score + standing(id) } : []))
    .sort(bestFirst)
    .map(({ id }) => id);
}

test.each([
  ["rendr_template", "src/flask/templating.py#render_template"],
  ["Bluprint", "src/flask/blueprints.py#Blueprint"],
  ["Bleuprint", "src/flask/blueprints.py#Blueprint"],
  ["from_directory", "src/flask/helpers.py#send_from_directory"],
  ["from_directry", "src/flask/helpers.py#send_from_directory"],
  ["directory send", "src/flask/helpers.py#send_from_directory"],
  ["GRPCError", "api/errors.go#convertGRPCError"],
  ["renderTemplate()", "src/flask/templating.py#render_template"],
  ["flask.helpers.url_for", "src/flask/helpers.py#url_for"],
  ["flask.helprs.url_for", "src/flask/helpers.py#url_for"],
  ["Flask::url_for", "src/flask/app.py#Flask.url_for"],
  ["Flask url_for", "src/flask/app.py#Flask.url_for"],
  ["src/flask/app.py#Flask.url_for", "src/flask/app.py#Flask.url_for"],
  ["self.full_dispatch_request", "src/flask/app.py#Flask.full_dispatch_request"],
  ["Order#paid?", "lib/order.rb#Order.paid?"],
  ["größe", "lib/größe.ts#Größe"],
  ["src/flask/app.py", "src/flask/app.py"],
  ["sansio/app.py:12", "src/flask/sansio/app.py"],
  ["C:\\code\\src\\flask\\helpers.py", "src/flask/helpers.py"],
  ["flask.json", "src/flask/json/__init__.py"],
  ["flask.sansio.app", "src/flask/sansio/app.py"],
  ["[id].tsx", "web/[id].tsx"],
  ["POST /orders", "POST /orders"],
  ["/orders/42", "GET /orders/{id}"],
  ["get /orders/:number", "GET /orders/{id}"],
  ["Place", "RPC shop.v1.Orders/Place"],
  ["OrderLine", "order_line"],
  ["settings", "/settings"],
])("%s finds %s first", (typed, first) => {
  expect(found(typed)[0]).toBe(first);
});

test("a prefix finds code before tests, even code that has it only as a part", () => {
  expect(found("dispatch_req")).toEqual([SYMBOLS[2], SYMBOLS[1], SYMBOLS[0]]);
});

test.each(["zebra", "tug", "the url_for", "zebra.url_f", "DELETE /orders/42", "([", "", "..."])(
  "%j finds nothing",
  (typed) => expect(found(typed)).toEqual([]),
);

test("a name is found after any one typo, and is marked as mistyped unless it holds what was typed", () => {
  const letter = fc.constantFrom(..."abcxyz");
  const edit = fc.constantFrom(
    (_own, next) => next,
    (own, next) => next + own,
    (_own, next, other) => other + next,
    (own, next, other) => own + other + next,
  );
  fc.assert(
    fc.property(fc.string({ unit: letter, minLength: 5 }), fc.nat(), edit, letter, (name, place, change, other) => {
      const at = place % (name.length - 1);
      const typed = name.slice(0, at) + change(name[at], name[at + 1], other) + name.slice(at + 2);
      const match = matcherFor(typed).name(name);
      expect(match?.score).toBeGreaterThan(0);
      if (!name.includes(typed)) expect(match?.mistyped).toBe(true);
    }),
    SEEDED,
  );
});

// The site relies on this to load no declaration that cannot be among the next results.
test("no symbol scores more than its name alone promises", () => {
  const piece = fc.constantFrom("flask", "app", "url", "for", "url_for", "Flask", ".", "/", " ", "_", "#", "(", "\\");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 6 }), (typed) => {
      const matcher = matcherFor(typed);
      const score = matcher.symbol("url_for", "Flask.url_for", "src/flask/app.py")?.score ?? 0;
      expect(score).toBeLessThanOrEqual(matcher.name("url_for")?.score ?? 0);
    }),
    SEEDED,
  );
});
