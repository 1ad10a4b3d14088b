import { expect, test } from "vitest";
import { callsOf, edgesOf, graphOf, symbolsOf } from "../support/repository.ts";

test("namesakes get ids that say what tells them apart, and overloads are one symbol", async () => {
  expect(
    await symbolsOf(`
    === a.ts
    export interface Shape { area(): number; area(unit: string): number }
    export const Shape = { make() {} };
    export function pick(a: string): void;
    export function pick(a: number): void;
    export function pick(a: unknown) { const inner = () => a; const plain = 1; }
    class Cart {
      static run() {}
      constructor() {}
      run() {}
      get total() { return 1; }
      set total(value) {}
      #secret = () => {};
    }
    namespace A.B { export let count = 0; }
    export default function () {}
  `),
  ).toEqual([
    "interface a.ts#Shape~type",
    "method a.ts#Shape.area",
    "constant a.ts#Shape",
    "method a.ts#Shape.make",
    "function a.ts#pick",
    "function a.ts#pick.inner",
    "class a.ts#Cart",
    "method a.ts#Cart.run~static",
    "constructor a.ts#Cart.constructor",
    "method a.ts#Cart.run",
    "property a.ts#Cart.total",
    "property a.ts#Cart.total~set",
    "method a.ts#Cart.#secret",
    "namespace a.ts#A",
    "namespace a.ts#A.B",
    "variable a.ts#A.B.count",
    "function a.ts#default",
  ]);
});

test("a symbol has its signature, doc comment and span, and the file its own doc", async () => {
  const graph = await graphOf(`
    === a.ts
    /* Copyright someone. */
    /** Sums and such. */

    /**
     * Adds up.
     *   @param items what to add
     */
    export async function total(
      items: number[], // never empty
      start = 0,
    ): Promise<number> {
      return start;
    }
    // The most that fits.
    const LIMIT: number = 40;
  `);
  expect(graph.files[0].doc).toBe("Sums and such.");
  expect(graph.symbols).toMatchObject([
    {
      signature: "async function total(items: number[], start = 0): Promise<number>",
      doc: "Adds up.\n  @param items what to add",
      line: 8,
      endLine: 13,
      exported: true,
    },
    { signature: "const LIMIT: number = 40", doc: "The most that fits.", exported: false },
  ]);
});

test("components, decorators, tags and constructions are calls; HTML elements are not", async () => {
  expect(
    await callsOf(`
    === a.tsx
    import * as ui from "./ui";
    import { div, logged, sql, Plain, Built } from "./ui";
    class Page { @logged render() { sql\`x\`; new Plain(); new Built(); return <div><ui.Card /></div>; } }
    === ui.tsx
    export function div() {}
    export function logged() {}
    export function sql() {}
    export const Card = () => null;
    export class Plain {}
    export class Built { constructor() {} }
  `),
  ).toEqual(
    ["logged", "sql", "Plain", "Built.constructor", "Card"].map((name) => `a.tsx#Page.render -> ui.tsx#${name}`),
  );
});

test("a member of this is certain until a subclass overrides it; a private one always is", async () => {
  expect(
    await callsOf(`
    === a.ts
    class Base { run(other: Base) { this.kept(); this.changed(); other.own(); } kept() {} changed() {} private own() {} }
    class Sub extends Base { changed() {} }
  `),
  ).toEqual([
    "a.ts#Base.run -> a.ts#Base.kept",
    "a.ts#Base.run ~> a.ts#Base.changed",
    "a.ts#Base.run -> a.ts#Base.own",
  ]);
});

test("a field is certain only while it is bound once", async () => {
  const calls = await callsOf(`
    === a.js
    class Motor { start() {} }
    class Car {
      constructor() { this.main = new Motor(); this.spare = new Motor(); }
      drive() { this.main.start(); }
      limp() { this.spare.start(); }
    }
    export function swap(car, motor) { car.spare = motor; }
  `);
  expect(calls.slice(2)).toEqual(["a.js#Car.drive -> a.js#Motor.start", "a.js#Car.limp ~> a.js#Motor.start"]);
});

const RIVALS = [1, 2, 3].map((n) => `class Rival${n} { save() {} }`).join(" ");

test.each([
  ["an array's element", "(all: User[]) => { for (const user of all) user.save(); }"],
  ["a callback of map", "(all: Array<User>) => all.map((user) => user.save())"],
  ["a map's entry", "(all: Map<string, User>) => { for (const [, user] of all) user.save(); }"],
  ["an awaited result", "async (load: () => Promise<User>) => (await load()).save()"],
  ["a generic class's member", "(box: Box<User>) => box.item.save()"],
  ["a generic base's member", "(box: UserBox) => box.item.save()"],
  ["a generic function's result", "(user: User) => same(user).save()"],
  ["a declared callback", "() => each((user) => user.save())"],
  ["a destructured parameter", "({ user }: { user?: User }) => user?.save()"],
  ["an instanceof test", "(thing: unknown) => thing instanceof User && thing.save()"],
])("a receiver's type is known through %s", async (_, code) => {
  const calls = await callsOf(`
    === a.ts
    class User { save() {} } ${RIVALS}
    class Box<T> { item: T; }
    class UserBox extends Box<User> {}
    declare function same<T>(value: T): T;
    declare function each(visit: (user: User) => void): void;
    const f = ${code};
  `);
  expect(calls.filter((call) => call.includes("save"))).toEqual(["a.ts#f ~> a.ts#User.save"]);
});

test("JSDoc types a receiver in JavaScript, across files, and makes no import", async () => {
  const repository = `
    === a.js
    /** @typedef {import("./user")} User */
    /** @param {?User} user */
    function f(user) { user.save(); }
    ${RIVALS}
    === user.js
    module.exports = class User { save() {} };
  `;
  expect(await callsOf(repository)).toEqual(["a.js#f ~> user.js#User.save"]);
  expect(await edgesOf("import", repository)).toEqual([]);
});

test("an unknown receiver matches at most three namesakes, and never an array's own names", async () => {
  expect(
    await callsOf(`
    === a.js
    class One { rare() {} save() {} push() {} } ${RIVALS}
    function f(x, callback) { x.rare(); x.save(); x.push(); callback(); "text".rare(); }
    function callback() {}
  `),
  ).toEqual(["a.js#f ~> a.js#One.rare", "a.js#f ?> x.save", "a.js#f ?> x.push", "a.js#f ?> callback"]);
});

test("a constant that holds a function is a target; a plain alias leads to what it stands for", async () => {
  expect(
    await callsOf(`
    === a.js
    import { debounce } from "node:util";
    function real() {}
    const alias = real;
    const wrapped = debounce(real);
    const { isArray } = Array;
    function f() { alias(); wrapped(); isArray(); }
  `),
  ).toEqual(["a.js#wrapped -> [node:util]", "a.js#f -> a.js#real", "a.js#f -> a.js#wrapped"]);
});

test("a call through a proxy may reach its target's member", async () => {
  const files = `
    === api.js
    const target = { list() {} };
    const api = new Proxy(target, {});
    export const load = () => api.list();
  `;
  expect(await callsOf(files)).toContain("api.js#load ~> api.js#target.list");
});

test("prototypes, exports and assigned members declare methods", async () => {
  expect(
    await callsOf(`
    === main.js
    const Queue = require("./queue");
    const app = require("./app");
    const { twice } = require("./util");
    function f() { new Queue().put(); Queue.of(); app.start(); twice(); }
    === queue.js
    function Queue() {}
    Queue.prototype.put = function () { this.grow(); };
    Object.assign(Queue.prototype, { grow() {} });
    Queue.of = () => {};
    module.exports = Queue;
    === app.js
    var app = exports = module.exports = {};
    app.start = function () {};
    === util.js
    exports.once = function () {};
    exports.twice = () => exports.once();
  `),
  ).toEqual([
    "main.js#f -> queue.js#Queue",
    "main.js#f -> queue.js#Queue.put",
    "main.js#f -> queue.js#Queue.of",
    "main.js#f -> app.js#app.start",
    "main.js#f -> util.js#twice",
    "queue.js#Queue.put -> queue.js#Queue.grow",
    "util.js#twice -> util.js#once",
  ]);
});

test("a test that replaces a member gets no call from the product", async () => {
  expect(
    await callsOf(`
    === clock.js
    export class Clock { static now() {} }
    export const stamp = () => Clock.now();
    === clock.test.js
    import { Clock } from "./clock.js";
    Clock.now = () => 0;
  `),
  ).toEqual(["clock.js#stamp -> clock.js#Clock.now"]);
});

test("bases, overrides and references each have their edges", async () => {
  const repository = `
    === a.ts
    interface Store { load(): void }
    class Base { load() {} get size() { return 0; } }
    class Disk extends Base implements Store { load() {} }
    const round = (n: number) => n;
    function f(xs: number[], disk: Disk) { xs.map(round); return disk.size; }
  `;
  expect(await edgesOf("inherit", repository)).toEqual(["a.ts#Disk -> a.ts#Base", "a.ts#Disk -> a.ts#Store"]);
  expect(await edgesOf("override", repository)).toEqual([
    "a.ts#Disk.load -> a.ts#Base.load",
    "a.ts#Disk.load -> a.ts#Store.load",
  ]);
  expect((await edgesOf("reference", repository)).filter((edge) => edge.startsWith("a.ts#f"))).toEqual([
    "a.ts#f -> a.ts#Disk",
    "a.ts#f -> a.ts#round",
    "a.ts#f ~> a.ts#Base.size",
  ]);
});

test("a statement that cannot be read hides no other, and the file says where", async () => {
  const graph = await graphOf(`
    === a.ts
    import { help } from "./b";
    const text = \`
    function quoted() {}
    \`;
    function broken() {
      if (x {
    }
    export function after() { help(); }
    === b.ts
    export function help() {}
  `);
  expect(graph.files[0]).toMatchObject({ status: "partial", problems: [{ line: 6 }] });
  expect(graph.symbols.map((symbol) => symbol.id)).toEqual(["a.ts#text", "a.ts#after", "b.ts#help"]);
  expect(graph.edges.map((edge) => edge.to)).toEqual(["b.ts", "b.ts#help"]);
});

test("hashes ignore layout, comments and quotes, and tell a signature from a body", async () => {
  const hashes = async (code) =>
    (await graphOf({ "a.ts": code })).symbols.map(({ signatureHash, bodyHash }) => [signatureHash, bodyHash])[0];
  const [signature, body] = await hashes(`function f(a: string) { return g(a, "x") }`);
  expect(await hashes(`function f(\n  a: string,\n) {\n  // why\n  return (g(a, 'x',));\n}`)).toEqual([
    signature,
    body,
  ]);
  expect(await hashes(`function f(a: string) { return g(a, "y") }`)).toEqual([
    signature,
    expect.not.stringMatching(body),
  ]);
  expect(await hashes(`function f(a?: string) { return g(a, "x") }`)).toEqual([
    expect.not.stringMatching(signature),
    body,
  ]);
});

test("source links sit on the names, past characters of several bytes", async () => {
  const line = `/* 🎉 */ import { go } from "./b"; go();`;
  const { links } = await graphOf({ "a.js": line, "b.js": "export function go() {}" });
  expect(links[0].spans.map(({ column, length, to }) => `${line.slice(column, column + length)} ${to}`)).toEqual([
    "go b.js#go",
    "./b b.js",
    "go b.js#go",
  ]);
});

test("a dynamic import is followed through await and then", async () => {
  const code = 'async function f() { (await import("./b")).go(); import("./b").then((b) => b.go()); }';
  expect(await callsOf({ "a.js": code, "b.js": "export function go() {}" })).toEqual([
    "a.js#f -> b.js#go",
    "a.js#f -> b.js#go",
  ]);
});
