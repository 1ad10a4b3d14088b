import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const FILES = {
  "oven.kt": `package shop
class Oven(val heat: Int, val label: String = "") { fun warmUp(to: Int) {} }
fun Oven.coolDown() {}
fun String.asLabel() = this
fun TitleBar(text: String) {}
fun logHeat() {}
interface Timer { fun start() }`,
  "cook.kt": `package shop
import ui.Column
fun work(oven: Oven) {
  oven.warmUp(to = 1)
  oven.coolDown()
  "a".asLabel()
  Column { TitleBar("a") }
  Column { logHeat() }
  Oven(heat = 1)
  println(oven.label)
}
class Egg : Timer { override fun start() {} }
class Lazy(inner: Timer) : Timer by inner`,
};

test.each([
  ["a renamed method", "warmUp", "heatUp", ["error dangling-reference 4"]],
  ["a renamed parameter that is given by name", "(to:", "(degrees:", ["warning stale-caller 4"]],
  ["a new parameter with a default", "to: Int", "to: Int, fan: Boolean = false", []],
  ["a renamed extension", "coolDown", "chill", ["error dangling-reference 5"]],
  ["an extension's new parameter", "coolDown()", "coolDown(to: Int)", ["warning stale-caller 5"]],
  ["a renamed extension of an outside type", "asLabel", "asTitle", ["warning dangling-reference 6"]],
  [
    "a new parameter of what is called in an outside lambda",
    "text: String",
    "text: String, n: Int",
    ["warning stale-caller 7"],
  ],
  ["a renamed function that is called in an outside lambda", "logHeat", "logAll", ["warning dangling-reference 8"]],
  ["a constructor's new parameter", "val heat: Int,", "val heat: Int, val size: Int,", ["warning stale-caller 9"]],
  ["a renamed property", "val label", "val title", ["error dangling-reference 10"]],
  [
    "a new abstract member, which a delegate supplies",
    "fun start()",
    "fun start(); fun stop()",
    ["error missing-implementation 12"],
  ],
])("%s", async (_, piece, next, expected) => {
  const { findings } = await diffOf(FILES, { "oven.kt": FILES["oven.kt"].replace(piece, next) });
  const alarms = findings.filter(({ level }) => level !== "note");
  expect(alarms.map(({ level, rule, line }) => `${level} ${rule} ${line}`)).toEqual(expected);
});

test("a change to one platform's `actual` reaches the shared code that calls the `expect`", async () => {
  const actual = (value) => ({ "src/jvmMain/kotlin/Now.kt": `actual fun now() = ${value}` });
  const shared = { "src/commonMain/kotlin/Now.kt": "expect fun now(): Int\nfun stamp() = now()" };
  const { impact, findings } = await diffOf({ ...shared, ...actual(1) }, actual(2));
  expect(impact.map(({ id }) => id)).toContain("src/commonMain/kotlin/Now.kt#stamp");
  expect(findings).toEqual([]);
});

test("a class that moves from Java to Kotlin breaks no caller", async () => {
  const { findings } = await diffOf(
    {
      "Pet.java":
        "public class Pet { public String getName() { return null; } public static Pet of() { return null; } }",
      "Vet.java": "class Vet { String see() { return Pet.of().getName(); } }",
    },
    {
      "Pet.java": "DELETE",
      "Pet.kt": "class Pet(val name: String) { companion object { @JvmStatic fun of(): Pet = TODO() } }",
    },
  );
  expect(findings.filter(({ level }) => level !== "note")).toEqual([]);
});
