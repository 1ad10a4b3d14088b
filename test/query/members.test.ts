import { expect, test } from "vitest";
import { asker } from "./support.ts";

const KITCHEN = `
    === dish.py
    class Dish:
        slug: str
        def __init__(self):
            self.size = 1
        def garnish(self): ...
    def size(): ...
    def known(dish: Dish):
        return dish.slug
    def unknown(row, slug):
        print(slug)
        return row.slug
    def plate(): ...
    === serve.sh
    python -c "import dish; dish.plate()"
    === price.ts
    export function format() {}
    export class Bill { total() {} }
    === Menu.vue
    <script>const format = 1;</script>
    <template>
      <p title="total">The total, in any format.</p>
      <b :title="bill.total" />
    </template>
    `;

test("the name of a thing with few users is sought in unbound members, unread files and templates' code", async () => {
  const { json } = asker(KITCHEN);
  const hiddenOf = async (query, target) =>
    (await json(query, { target })).hidden.map(
      ({ how, count, places }) => `${how} ${count} ${places.map(({ file, line }) => `${file}:${line}`)}`,
    );
  expect(await hiddenOf("callers", "Dish.slug")).toEqual(["read 1 dish.py:11"]);
  expect(await hiddenOf("impact", "plate")).toEqual(["unread 1 serve.sh:1"]);
  expect(await hiddenOf("callers", "dish.py")).toEqual(["unread 1 serve.sh:1"]);
  expect(await hiddenOf("callers", "Bill.total")).toEqual(["template 1 Menu.vue:4"]);
  expect(await hiddenOf("callers", "price.ts#format")).toEqual([]);
  expect(await hiddenOf("callers", "garnish")).toEqual([]);
});

test("callers of a field are those that read or set it, with what may be hidden", async () => {
  expect((await asker(KITCHEN).text("callers", { target: "slug" })).slice(0, 4)).toEqual([
    "FLD Dish.slug dish.py:2",
    "read or set by (1):",
    "  FN known dish.py:8",
    "note: 1 line with an unbound member may mean slug: dish.py:11.",
  ]);
});

test("a bare name or a line means a field only where it means nothing else", async () => {
  const { json } = asker(KITCHEN);
  const meant = async (target) => (await json("callers", { target })).target.name;
  expect([await meant("size"), await meant("Dish.size")]).toEqual(["size", "Dish.size"]);
  expect([await meant("dish.py:2"), await meant("dish.py:4")]).toEqual(["Dish.slug", "Dish.__init__"]);
});

test("the index counts fields on their owner's line, and names them at the next level", async () => {
  const { text } = asker(KITCHEN);
  const linesAt = async (level) =>
    (await text("index", { path: "dish.py", level })).filter((line) => /CLS|FLD/.test(line));
  expect(await linesAt("index")).toEqual(["CLS +2"]);
  expect(await linesAt("behavior")).toEqual(["CLS M=slug,size"]);
});
