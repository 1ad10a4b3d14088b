import type { Overloading } from "../contract/overloading.ts";
import { namesByType, numbered, supertypesOf, tableOf, words } from "../shared/tables.ts";

const boxes = new Map(
  words("byte short char int long float double boolean").map((type, position) => [
    type,
    words("Byte Short Character Integer Long Float Double Boolean")[position] as string,
  ]),
);

const callbackArities = numbered([
  "Runnable Callable Supplier BooleanSupplier IntSupplier LongSupplier AutoCloseable Closeable Flushable Iterable",
  `Function Consumer Predicate UnaryOperator IntFunction IntConsumer IntPredicate ToIntFunction ToLongFunction
    ToDoubleFunction FileFilter Comparable Readable Executor`,
  "BiFunction BiConsumer BiPredicate BinaryOperator Comparator FilenameFilter",
]);

/** No relation between two of these types may be left out, since its absence rules an overload out. */
const conversions = supertypesOf({
  byte: "short",
  "short char": "int",
  int: "long",
  long: "float",
  float: "double",
  "boolean Object Optional Map Iterator Enumeration ClassLoader Random URLConnection Annotation": "",
  "Byte Short Integer Long Float Double BigInteger BigDecimal": "Number Comparable",
  "AtomicInteger AtomicLong": "Number",
  "Boolean Character Enum File URI Date Calendar UUID Instant Duration LocalDate LocalTime LocalDateTime ZonedDateTime OffsetDateTime":
    "Comparable Serializable",
  "Number Throwable Class URL Locale Pattern ZoneId TimeZone Random": "Serializable",
  "[] Date Calendar Locale TimeZone": "Cloneable Serializable",
  String: "CharSequence Comparable Serializable",
  "StringBuilder StringBuffer": "CharSequence Appendable Comparable Serializable",
  "Charset ByteBuffer FileTime": "Comparable",
  CharBuffer: "CharSequence Appendable Readable Comparable",
  Path: "Comparable Iterable",
  TimeUnit: "Enum",
  "Exception Error": "Throwable",
  "RuntimeException IOException InterruptedException": "Exception",
  "IllegalArgumentException IllegalStateException UncheckedIOException": "RuntimeException",
  Thread: "Runnable",
  Collection: "Iterable",
  "List Set Queue": "Collection",
  Deque: "Queue",
  ListIterator: "Iterator",
  "ArrayList LinkedList Stack": "List Cloneable Serializable",
  "LinkedList ArrayDeque": "Deque Cloneable Serializable",
  "HashSet TreeSet": "Set Cloneable Serializable",
  LinkedHashSet: "HashSet",
  "HashMap TreeMap IdentityHashMap Properties": "Map Cloneable Serializable",
  LinkedHashMap: "HashMap",
  "Closeable Stream": "AutoCloseable",
  "InputStream OutputStream Reader Writer RandomAccessFile Socket": "Closeable",
  "OutputStream Writer": "Flushable",
  Reader: "Readable",
  "Writer PrintStream": "Appendable",
  "FileInputStream ByteArrayInputStream BufferedInputStream": "InputStream",
  "FileOutputStream ByteArrayOutputStream BufferedOutputStream PrintStream": "OutputStream",
  "BufferedReader InputStreamReader StringReader": "Reader",
  "BufferedWriter OutputStreamWriter StringWriter PrintWriter": "Writer",
  UnaryOperator: "Function",
  BinaryOperator: "BiFunction",
  "Callable Supplier Consumer Predicate BiConsumer BiPredicate Comparator": "",
  "Math System Objects Arrays Collections Files Paths StandardCharsets": "",
});

/** All that these types hand down. A nested type has a dot before it. */
const MEMBERS = namesByType({
  Object: "toString() equals() hashCode() getClass() clone() finalize() notify() notifyAll() wait()",
  "Serializable Cloneable RandomAccess Record": "",
  Enum: "name() ordinal() compareTo() getDeclaringClass() valueOf() values() describeConstable()",
  Runnable: "run()",
  Callable: "call()",
  Supplier: "get()",
  "Consumer BiConsumer": "accept() andThen()",
  "Function BiFunction UnaryOperator": "apply() andThen() compose()",
  "Predicate BiPredicate": "test() and() or() negate()",
  "AutoCloseable Closeable": "close()",
  Comparable: "compareTo()",
  Comparator:
    "compare() reversed() thenComparing() thenComparingInt() thenComparingLong() thenComparingDouble() equals()",
  Iterable: "iterator() forEach() spliterator()",
  Iterator: "hasNext() next() remove() forEachRemaining()",
  TimerTask: "run() cancel() scheduledExecutionTime()",
  ThreadLocal: "get() set() remove() initialValue() withInitial()",
  "Throwable Exception RuntimeException Error IOException": `getMessage() getLocalizedMessage() getCause() initCause()
    printStackTrace() fillInStackTrace() getStackTrace() setStackTrace() addSuppressed() getSuppressed()`,
});

/** Some of what these hand down: nested types whose names projects also use. */
const NESTED_TYPES = namesByType({
  "Map AbstractMap HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap SortedMap NavigableMap": "Entry",
  Thread: "State UncaughtExceptionHandler",
});

function handsDown(type: string, name: string): boolean | undefined {
  if (NESTED_TYPES.get(type)?.has(name.replace(/^\./, ""))) return true;
  return MEMBERS.get(type)?.has(name);
}

export const overloading: Overloading = {
  rootType: "Object",
  textType: "String",
  integerType: "int",
  primitives: new Set(boxes.keys()),
  // `java.sql` has a `Date` of its own, and `java.awt` a `List`.
  standardName: (path) => /^(?:java\.(?!sql|awt)[a-z.]+\.)?([\w[\]]+)$/.exec(path)?.[1],
  conversions,
  closedTypes: new Set([...[...boxes].flat(), ...words("String StringBuilder StringBuffer Class Optional URI URL []")]),
  boxes,
  callbackArities,
  resultTypes: tableOf({
    String: `toString substring trim toLowerCase toUpperCase getMessage Class.getName Class.getSimpleName File.getName
      File.getPath File.getAbsolutePath Enum.name Charset.name String.format String.valueOf String.join String.replace
      String.replaceAll String.strip String.concat System.getProperty System.lineSeparator URI.getScheme URL.getProtocol`,
    int: `indexOf lastIndexOf hashCode compareTo intValue ordinal [].length [].size CharSequence.length Collection.size
      Map.size Integer.parseInt Integer.MAX_VALUE Integer.MIN_VALUE`,
    long: `longValue File.length File.lastModified Files.size Date.getTime Long.parseLong Long.MAX_VALUE Long.MIN_VALUE
      System.currentTimeMillis System.nanoTime Duration.toMillis Instant.toEpochMilli`,
    double: "doubleValue Double.parseDouble",
    boolean: "equals isEmpty contains containsKey startsWith endsWith equalsIgnoreCase hasNext",
    char: "charAt",
    Integer: "Integer.valueOf",
    Long: "Long.valueOf",
    Boolean: "Boolean.valueOf Boolean.TRUE Boolean.FALSE",
    Class: "getClass",
    StringBuilder: "StringBuilder.append",
    BigDecimal: "BigDecimal.valueOf BigDecimal.ZERO BigDecimal.ONE",
    BigInteger: "BigInteger.valueOf BigInteger.ZERO BigInteger.ONE",
    Charset: `Charset.defaultCharset Charset.forName StandardCharsets.UTF_8 StandardCharsets.US_ASCII
      StandardCharsets.ISO_8859_1`,
    Path: "File.toPath Paths.get Path.of Path.resolve Path.getParent Path.getFileName Path.toAbsolutePath",
    File: "Path.toFile File.getParentFile",
    URI: "URI.create URL.toURI File.toURI Path.toUri",
    URL: "URI.toURL",
    UUID: "UUID.randomUUID UUID.fromString",
    Instant: "toInstant Instant.now",
    Duration: "Duration.ofMillis Duration.ofSeconds Duration.ofMinutes",
  }),
  handsDown,
};
