import { expect, test } from "vitest";
import { memberReferencesOf } from "../support/edges.ts";
import { callsOf, edgesOf } from "../support/repository.ts";

test("reading or setting a field refers to it, through a declared type too, and never by its name alone", async () => {
  expect(
    await memberReferencesOf(`
    === a.ts
    export class Cart {
      total = 0;
      static made = 0;
      clear() { this.total = 0; }
    }
    export function read(cart: Cart) { return cart.total; }
    export function count() { Cart.made++; }
    export function guess(other) { return other.total; }
    `),
  ).toEqual(["a.ts#Cart.clear -> a.ts#Cart.total", "a.ts#read -> a.ts#Cart.total", "a.ts#count -> a.ts#Cart.made"]);
});

test("a field that a subclass declares again is only possible, and is overridden", async () => {
  const files = `
    === a.ts
    export class Base { size = 1; }
    export class Big extends Base { size = 9; }
    export const any = (of: Base) => of.size;
    export const exact = () => new Base().size;
    `;
  expect(await memberReferencesOf(files)).toEqual(["a.ts#any ~> a.ts#Base.size", "a.ts#exact -> a.ts#Base.size"]);
  expect(await edgesOf("override", files)).toEqual(["a.ts#Big.size -> a.ts#Base.size"]);
});

test("a field gives its type or value, owns the calls in it, and can be called", async () => {
  const files = `
    === a.ts
    class Store { save() {} }
    function log() {}
    export class App {
      store = new Store();
      report = log;
      run() {
        this.store.save();
        this.report();
      }
    }
    `;
  expect(await callsOf(files)).toEqual([
    "a.ts#App.store -> a.ts#Store",
    "a.ts#App.run -> a.ts#Store.save",
    "a.ts#App.run ~> a.ts#log",
  ]);
  expect(await memberReferencesOf(files)).toEqual([
    "a.ts#App.run -> a.ts#App.store",
    "a.ts#App.run -> a.ts#App.report",
  ]);
});
