import { expect, test } from "vitest";
import { memberReferencesOf, withoutFiles } from "../support/edges.ts";
import { callsOf, graphOf, symbolsOf } from "../support/repository.ts";

test("TypeScript: the members of classes, enums, interfaces and object types are symbols", async () => {
  expect(
    await symbolsOf(`
    === a.ts
    export class Cart {
      static made = 0;
      size = 1;
      static size() {}
      constructor(private store: Store, plain: number) {}
    }
    export enum Tone { Warm, Cold = 5 }
    export interface Store { id: string; nested: { deep: 1 } }
    export type Row = Store & Readonly<{ line: number }>;
    export function local(of: { hidden: 1 }) {
      class Inner { count = 0; run() {} }
    }
    `),
  ).toEqual(
    [
      "class Cart",
      "field Cart.made",
      "field Cart.size~field",
      "method Cart.size",
      "constructor Cart.constructor",
      "field Cart.store",
      "enum Tone",
      "constant Tone.Warm",
      "constant Tone.Cold",
      "interface Store",
      "field Store.id",
      "field Store.nested",
      "type Row",
      "field Row.line",
      "function local",
      "class local.Inner",
      "field local.Inner.count",
      "method local.Inner.run",
    ].map((each) => each.replace(" ", " a.ts#")),
  );
});

test("TypeScript: keys, attributes and patterns name the fields of a declared type, and of no other", async () => {
  expect(
    withoutFiles(
      await memberReferencesOf(`
    === a.tsx
    interface Props { title: string; tone?: Tone }
    enum Tone { Warm }
    function Card({ title }: Props) { return null; }
    const given = () => Card({ title: "" });
    const drawn = () => <Card title="" tone={Tone.Warm} />;
    function made(): Props { return { title: "" }; }
    function loose(any) { const { title } = any; return { title }; }
    `),
    ),
  ).toEqual([
    "Card -> Props.title",
    "given -> Props.title",
    "drawn -> Props.title",
    "drawn -> Props.tone",
    "drawn -> Tone.Warm",
    "made -> Props.title",
  ]);
});

test("JavaScript: a wrapped function is a method that owns its calls, and a mapped list is not", async () => {
  const files = `
    === a.js
    const debounce = (run) => ({ flush() {} });
    function work() {}
    export class Pad {
      save = debounce(() => work());
      sizes = [1].map(() => work());
      timer = setTimeout(() => work());
      constructor() { this.load = debounce(() => work()); }
      run() { this.save(); this.load(); this.save.flush(); }
    }
    `;
  expect((await symbolsOf(files)).filter((each) => /Pad\.(s|t|l)/.test(each))).toEqual([
    "method a.js#Pad.save",
    "field a.js#Pad.sizes",
    "field a.js#Pad.timer",
    "method a.js#Pad.load",
  ]);
  expect((await callsOf(files)).filter((each) => /work|run/.test(each))).toEqual([
    "a.js#Pad.save -> a.js#work",
    "a.js#Pad.sizes -> a.js#work",
    "a.js#Pad.timer -> a.js#work",
    "a.js#Pad.load -> a.js#work",
    "a.js#Pad.run -> a.js#Pad.save",
    "a.js#Pad.run -> a.js#Pad.load",
    "a.js#Pad.run ~> a.js#debounce.flush",
  ]);
});

test("JavaScript: assignments to this make one field, in the constructor, unless the class declares the name", async () => {
  const { symbols } = await graphOf(`
    === a.js
    class Pad {
      reset() { this.size = 0; this.width = 0; this.reset = this.reset.bind(this); }
      constructor() { this.size = 1; }
      set width(value) {}
    }
    `);
  expect(symbols.filter(({ kind }) => kind === "field").map(({ id, line }) => `${id}:${line}`)).toEqual([
    "a.js#Pad.size:3",
  ]);
});
