import { expect, test } from "vitest";
import { ARROWS, graphOf } from "../support/repository.ts";

// Each row has the overloads of `f`, a call, and those that the call reaches, which always include the compiler's choice.

const JAVA = [
  ["int|Object", "f(boxed)", "-> Object"],
  ["long|Integer", "f(1)", "-> long"],
  ["Object|long", "f(boxed)", "-> Object"],
  ["Object|int...", "f(1)", "-> Object"],
  ["Number|Object", "f(1)", "-> Number"],
  ["char|int", "f(letter + letter)", "-> int"],
  ["int|long", "f(1 + wide)", "-> long"],
  ["int|long", "f(1 << wide)", "-> int"],
  ["Integer|int", "f(-boxed)", "-> int"],
  ["int|String", "f(1 + text)", "-> String"],
  ["int|long", "f(file.length())", "-> long"],
  ["int|long", "f(ints.length)", "-> int"],
  ["int[]|long[]|Object[]|Object", "f(ints)", "-> int[]"],
  ["Object[]|Object", "f(ints)", "-> Object"],
  ["int[]|Object[]", "f(new int[1][1])", "-> Object[]"],
  ["Object|Object...", "f(texts)", "-> Object[]"],
  ["String|String...", "f(text)", "-> String"],
  ["String|String...", "f(text.split(text))", "~> String ~> String[]"],
  ["Object|String", "f(null)", "-> String"],
  ["int|Object", "f(null)", "-> Object"],
  ["Collection<String>|Iterable<String>|Object", "f(new ArrayList<String>())", "-> Collection"],
  ["List<Integer>|Object", "f(new ArrayList<String>())", "-> Object"],
  ["Reader|InputStream|Object", "f(new StringReader(text))", "-> Reader"],
  ["Exception|Throwable|String", "f(new Fault())", "-> Exception"],
  ["Animal|Dog", "f((Animal) new Dog())", "-> Animal"],
  ["Runnable|Comparator<String>|Object", "f((a, b) -> 0)", "-> Comparator"],
  ["java.util.Date|Object", "f(new java.sql.Date(1))", "~> Date ~> Object"],
  ["private String|Object", "f(text)", "-> Object"],
  ["<T> T|String", "f(text)", "-> String"],
  ["<T extends Animal> T|Object", "f(new Dog())", "-> T"],
  ["<T extends Animal> T|Object", "f(text)", "-> Object"],
];

const CSHARP = [
  ["int|object", "f(1)", "-> int"],
  ["long|object", "f(small)", "-> long"],
  ["byte|long", "f(1)", "~> byte ~> long"],
  ["int|uint|long|ulong", "f(1UL)", "-> ulong"],
  ["int|long", "f(5000000000)", "-> long"],
  ["short|int", "f(small + small)", "-> int"],
  ["int?|object", "f(1)", "-> int?"],
  ["String|Object", "f(text)", "-> String"],
  ["object|params string[]", "f(text)", "-> string[]"],
  ["string|params string[]", "f(text)", "-> string"],
  ["object|params ReadOnlySpan<string>", "f(text, text)", "-> ReadOnlySpan<string>"],
  ["int|int a, int = 1", "f(1)", "-> int"],
  ["<T> T|Animal", "f(new Dog())", "-> T"],
  ["<T> T|Dog", "f(new Dog())", "-> Dog"],
  ["<T> T|<T> IEnumerable<T>", "f(new List<int>())", "-> T"],
  ["<T> T|ReadOnlySpan<int>", "f(span)", "-> ReadOnlySpan<int>"],
  ["<T> T|params object[]|string", "f(any)", "-> T"],
  ["<T> int|long", "f(1)", "-> long"],
  ["List<int>|object", "f(new List<long>())", "-> object"],
  ["IEnumerable<int>|IEnumerable<string>", "f(new List<int>())", "-> IEnumerable<int>"],
  ["long|ref short", "f(small)", "-> long"],
  ["Point|object", "f(null)", "~> Point ~> object"],
  ["Name|object", "f(text)", "~> Name ~> object"],
  ["System.Xml.Linq.XName|object", "f(text)", "~> XName ~> object"],
  ["int|int[]", "f(ints[1..])", "-> int[]"],
  ["Func<int>|Func<int,int>", "f(a => a)", "-> Func<int,int>"],
  ["private string|object", "f(text)", "-> object"],
  ["protected string|object", "f(text)", "-> object"],
];

function overloadsOf(list, spell) {
  return list.split("|").map((each) => {
    const [, access = "public", generics = "", parameters] = /^(?:(private|protected) )?(?:(<.*?>) )?(.*)$/.exec(each);
    return spell(access, generics, parameters.replace(/( = 1)?$/, " x$1"));
  });
}

const javaFiles = (list, call) => ({
  "K.java": `import java.io.*; import java.util.*;
    class K {\n${overloadsOf(list, (access, generics, taken) => `${access} static ${generics} void f(${taken}) {}`).join("\n")} }
    class Animal {} class Dog extends Animal {} class Fault extends IOException {}`,
  "User.java": `import java.io.*; import java.util.*;
    class User { void use(Integer boxed, char letter, long wide, String text, File file, int[] ints, String[] texts) { K.${call}; } }`,
});

const csharpFiles = (list, call) => ({
  "K.cs": `using System; using System.Collections.Generic;
    class K {\n${overloadsOf(list, (access, generics, taken) => `${access} static void f${generics}(${taken}) {}`).join("\n")} }
    class Animal {} class Dog : Animal {} struct Point {}
    class Name { public static implicit operator Name(string text) => null; }`,
  "User.cs": `using System.Collections.Generic;
    class User { void Use<U>(U any, System.Span<int> span, short small, string text, int[] ints) { K.${call}; } }`,
});

async function reached(files) {
  const { edges } = await graphOf(files);
  return edges
    .filter(({ kind, name }) => kind === "call" && name === "f")
    .map(({ to, certainty }) => `${ARROWS[certainty]} ${/\((.*)\)/.exec(to)?.[1] ?? to}`)
    .sort()
    .join(" ");
}

test.each(JAVA)("Java: of %s, %s reaches %s", async (list, call, expected) => {
  expect(await reached(javaFiles(list, call))).toBe(expected);
});

test.each(CSHARP)("C#: of %s, %s reaches %s", async (list, call, expected) => {
  expect(await reached(csharpFiles(list, call))).toBe(expected);
});
