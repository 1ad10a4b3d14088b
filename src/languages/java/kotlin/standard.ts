import type { BuiltinResult, BuiltinType, LookupRules } from "../../contract/adapter.ts";
import { tableOf, wordSet, words } from "../../shared/tables.ts";
import { capitalised } from "../../shared/text.ts";
import { rules as java } from "../rules.ts";
import { overloading } from "../standard.ts";

const PRIMITIVES = words("Byte Short Char Int Long Float Double Boolean");
const COLLECTIONS = words("List Set Map Collection Iterable Iterator ListIterator");

const JVM_NAMES = new Map([
  ["Any", "Object"],
  ["Unit", "void"],
  ["Nothing", "void"],
  ["Array", "[]"],
  ...PRIMITIVES.flatMap((name): [string, string][] => [
    [name, name.toLowerCase()],
    [`${name}Array`, `${name.toLowerCase()}[]`],
  ]),
  ...COLLECTIONS.map((name): [string, string] => [`Mutable${name}`, name]),
]);

/** Types go by Java's names, so that one table of conversions serves both languages. */
export function jvmName(name: string, isNullable: boolean): string | undefined {
  const found = JVM_NAMES.get(name);
  return (isNullable && found && overloading.boxes?.get(found)) || found;
}

/** The packages that every file imports. */
export const DEFAULT_PACKAGES = [
  "kotlin",
  ...words("annotation collections comparisons io jvm ranges sequences text").map((name) => `kotlin.${name}`),
];

const SAME = `filter filterNot filterNotNull filterIndexed sorted sortedBy sortedByDescending sortedWith sortedDescending
  distinct distinctBy reversed asReversed shuffled take takeLast takeWhile drop dropLast dropWhile subList slice plus minus
  union intersect subtract orEmpty ifEmpty onEach toList toMutableList toSet toMutableSet toHashSet toSortedSet asList
  asSequence asIterable iterator`;
const ELEMENT = `first firstOrNull last lastOrNull single singleOrNull find findLast getOrNull getOrElse elementAt random
  maxBy maxByOrNull minBy minByOrNull maxWith minWith removeAt removeFirstOrNull removeLastOrNull`;

const TAKES_ELEMENT = `forEach onEach map mapNotNull mapTo mapNotNullTo flatMap flatMapTo filter filterNot filterTo any all
  none count first firstOrNull firstNotNullOf firstNotNullOfOrNull last lastOrNull single singleOrNull find findLast
  indexOfFirst indexOfLast sortedBy sortedByDescending sortBy distinctBy groupBy associate associateBy associateWith
  partition takeWhile dropWhile sumOf sumBy maxOf minOf maxBy maxByOrNull minBy minByOrNull joinToString joinTo removeAll
  retainAll mapValues mapKeys let also takeIf takeUnless use`;
const TAKES_ELEMENT_SECOND = "forEachIndexed mapIndexed mapIndexedNotNull filterIndexed flatMapIndexed fold reduce";

/** Standard functions whose lambda has no parameter, so that `it` is still the one around it. */
export const WITHOUT_PARAMETER =
  wordSet(`run apply with lazy buildString buildList buildSet buildMap sequence synchronized
  withLock getOrPut ifEmpty ifBlank runCatching assert require requireNotNull check checkNotNull`);

const FUNCTIONS = `listOf listOfNotNull mutableListOf arrayListOf emptyList wordSet mutableSetOf hashSetOf linkedSetOf emptySet
  mapOf mutableMapOf hashMapOf linkedMapOf emptyMap arrayOf arrayOfNulls emptyArray intArrayOf byteArrayOf sequenceOf
  emptySequence generateSequence sequence buildString buildList buildSet buildMap lazy print println error TODO assert
  require requireNotNull check checkNotNull repeat synchronized runCatching maxOf minOf compareBy compareByDescending suspend
  Pair Triple Regex Result Array ByteArray IntArray Any Unit Int Char Sequence Lazy NoSuchElementException`;

const MEMBERS = `${SAME} ${ELEMENT} ${TAKES_ELEMENT} ${TAKES_ELEMENT_SECOND} apply run to until downTo step zip flatten
  withIndex filterIsInstance isNotEmpty isNullOrEmpty isBlank isNotBlank isNullOrBlank addAll putAll getOrPut set clear
  toMap toMutableMap toTypedArray toInt toLong toDouble toFloat toIntOrNull toLongOrNull toByteArray trim trimIndent
  split replace substring substringAfter substringBefore startsWith endsWith removePrefix removeSuffix lowercase uppercase
  format indexOf compareTo invoke and or xor not name ordinal value key keys values entries indices lastIndex javaClass`;

const globals = wordSet(FUNCTIONS);

/** A property that starts with `is` keeps that name for its getter. */
export function accessorNames(property: string): { getter: string; setter: string } {
  const isFlag = /^is\P{Ll}/u.test(property);
  return {
    getter: isFlag ? property : `get${capitalised(property)}`,
    setter: `set${isFlag ? property.slice(2) : capitalised(property)}`,
  };
}

function accessorsOf(written: string): string[] {
  if (/^\p{Lu}/u.test(written)) return [];
  const name = written.replace(/=$/, "");
  const { getter, setter } = accessorNames(name);
  const method = name === written ? getter : setter;
  // `getURL` is read as `url`.
  return name === name.toLowerCase() ? [method, method.slice(0, 3) + name.toUpperCase()] : [method];
}

export const rules: LookupRules = {
  ...java,
  overloading: {
    ...overloading,
    inheritsDefaults: true,
    functionTypes: true,
    resultTypes: new Map([
      ...overloading.resultTypes,
      ...tableOf({
        String: `joinToString trimIndent trimMargin lowercase uppercase substringAfter substringBefore substringAfterLast
          substringBeforeLast String.removePrefix String.removeSuffix String.plus String.orEmpty Enum.name`,
        int: "toInt String.length [].count [].lastIndex",
        long: "toLong",
        double: "toDouble",
        float: "toFloat",
        boolean: "isNotEmpty isBlank isNotBlank isNullOrEmpty isNullOrBlank [].any [].all [].none",
      }),
    ]),
  },
  receivers: {
    accessorsOf,
    invokeMember: "invoke()",
    scopeFunctions: wordSet("let also apply run takeIf takeUnless use"),
    takesSubject: wordSet("with requireNotNull checkNotNull"),
    rebinds: wordSet("apply run with"),
    plainCallbacks:
      wordSet(`${TAKES_ELEMENT} ${TAKES_ELEMENT_SECOND} lazy repeat synchronized withLock getOrPut getOrElse
      ifEmpty assert require check compareBy generateSequence`),
    secondElementCallbacks: wordSet(TAKES_ELEMENT_SECOND),
  },
  importedByTopLevel: true,
  indexMember: "get()",
  mapCallbacks: "entry",
  isGlobal: (name) => globals.has(name) || java.isGlobal(name),
  builtinTypes: new Map([...java.builtinTypes, ...tableOf<BuiltinType>({ list: "Sequence", tuple: "Pair Triple" })]),
  containerMethods: {
    list: new Map([
      ...(java.containerMethods.list ?? []),
      ...tableOf<BuiltinResult>({
        same: SAME,
        element: ELEMENT,
        mapped: "map mapNotNull mapIndexed mapIndexedNotNull",
        "flat-mapped": "flatMap",
        "of-type": "filterIsInstance",
        numbered: "withIndex",
      }),
    ]),
    map: new Map([
      ...(java.containerMethods.map ?? []),
      ...tableOf<BuiltinResult>({
        same: "filter filterKeys filterValues toMap toMutableMap orEmpty plus minus",
        value: "getOrPut getOrElse",
        mapped: "map mapNotNull",
      }),
    ]),
    tuple: java.containerMethods.tuple,
    promise: tableOf<BuiltinResult>({
      element: "also apply takeIf takeUnless requireNotNull checkNotNull",
      called: "let run use with",
    }),
  },
  containerProperties: {
    map: tableOf<BuiltinResult>({ values: "values", keys: "keys", entries: "entries", first: "key", second: "value" }),
    tuple: tableOf<BuiltinResult>({ first: "first key index", second: "second value" }),
  },
  elementCallbacks: new Set([...java.elementCallbacks, ...words(TAKES_ELEMENT)]),
  commonMembers: new Set([...java.commonMembers, ...words(MEMBERS)]),
  applications: new Set([
    ...java.applications,
    "org.springframework.boot.runApplication",
    "io.ktor.server.engine.embeddedServer",
  ]),
};
