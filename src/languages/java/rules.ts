import type { BuiltinResult, BuiltinType, LookupRules } from "../contract/adapter.ts";
import { CONSTRUCTOR } from "../shared/static-types.ts";
import { tableOf, words } from "../shared/tables.ts";
import { overloading } from "./standard.ts";

const JAVA_LANG = new Set(
  words(`Object String StringBuilder StringBuffer Math System Thread Runtime Class Enum Integer Long Short Byte Double Float
    Boolean Character ThreadLocal Throwable Error Exception RuntimeException AssertionError IllegalArgumentException
    IllegalStateException NullPointerException UnsupportedOperationException IndexOutOfBoundsException java javax`),
);

export const rules: LookupRules = {
  memberOrder: "depth-first",
  instancesSeeStatics: true,
  constructorNames: [CONSTRUCTOR],
  overloading,
  importsByNaming: true,
  callMember: "()",
  mapCallbacks: "pair",
  mapElement: "entries",
  wildcardTakes: () => true,
  // A standard type that no scope has comes from a wildcard import.
  isGlobal: (name) => JAVA_LANG.has(name) || overloading.conversions.has(name),
  builtinTypes: tableOf<BuiltinType>(
    {
      list: `List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet Collection Iterable Iterator ListIterator Queue Deque
        ArrayDeque Stack Stream Optional ThreadLocal WeakReference Supplier`,
      map: "Map HashMap LinkedHashMap TreeMap IdentityHashMap Map.Entry Entry",
      callback: "Function BiFunction Consumer BiConsumer Predicate UnaryOperator Comparator",
    },
    "",
    "java.util.",
    "java.util.stream.",
    "java.util.function.",
    "java.lang.ref.",
  ),
  builtinFunctions: tableOf<BuiltinResult>({
    same: "java.util.Objects.requireNonNull java.util.Collections.unmodifiableList",
  }),
  containerMethods: {
    list: tableOf<BuiltinResult>({
      same: "iterator listIterator stream filter sorted distinct subList findFirst findAny toList clone",
      element: "get next previous peek poll pop remove removeLast removeFirst getFirst getLast orElse orElseThrow",
    }),
    map: tableOf<BuiltinResult>({
      value: "get remove put getOrDefault computeIfAbsent getValue",
      values: "values",
      keys: "keySet",
      entries: "entrySet",
      first: "getKey",
    }),
    tuple: tableOf<BuiltinResult>({ first: "getKey", second: "getValue" }),
  },
  elementCallbacks: new Set(words("forEach map flatMap filter anyMatch allMatch noneMatch removeIf ifPresent")),
  commonMembers: new Set(
    words(
      "toString equals hashCode getClass clone get put add remove size isEmpty contains length append close iterator next getKey getValue",
    ),
  ),
  applications: new Set(["org.springframework.boot.SpringApplication.run"]),
};
