import type { Overloading } from "../contract/overloading.ts";
import { namesByType, numbered, supertypesOf, tableOf, words } from "../shared/tables.ts";

const PRIMITIVES = words("sbyte byte short ushort char int uint long ulong float double decimal bool");
const KEYWORDS = new Map(
  words("SByte Byte Int16 UInt16 Char Int32 UInt32 Int64 UInt64 Single Double Decimal Boolean String Object").map(
    (name, position) => [name, [...PRIMITIVES, "string", "object"][position] as string],
  ),
);

const WIDENINGS: Record<string, string> = {
  sbyte: "short",
  byte: "short ushort",
  char: "ushort",
  short: "int",
  ushort: "int uint",
  int: "long",
  uint: "long ulong",
  long: "float decimal",
  ulong: "float decimal",
  float: "double",
};

export const nullable = (type: string): string => `${type}_nullable`;

/** No relation between two of these types may be left out, since its absence rules an overload out. */
const conversions = supertypesOf({
  ...Object.fromEntries(PRIMITIVES.map((type) => [type, `${nullable(type)} ${WIDENINGS[type] ?? ""}`])),
  ...Object.fromEntries(
    Object.entries(WIDENINGS).map(([type, wider]) => [nullable(type), words(wider).map(nullable).join(" ")]),
  ),
  [`${PRIMITIVES.join(" ")} Enum DateTime`]: "ValueType IConvertible IComparable",
  [`${PRIMITIVES.slice(0, -1).join(" ")} Enum DateTime Uri`]: "IFormattable",
  "DateTimeOffset Guid TimeSpan": "ValueType IFormattable IComparable",
  DateTime: "DateTimeOffset",
  "CancellationToken ReadOnlySpan`1 ReadOnlyMemory`1": "ValueType",
  string: "IEnumerable`1 IComparable IConvertible ReadOnlySpan`1",
  "[]": "IList`1 IReadOnlyList`1 Span`1 Memory`1",
  "Span`1": "ReadOnlySpan`1",
  "Memory`1": "ReadOnlyMemory`1",
  "IEnumerable`1": "IEnumerable",
  "ICollection`1 IReadOnlyCollection`1 IQueryable`1": "IEnumerable`1",
  "IList`1 ISet`1 IDictionary`2": "ICollection`1",
  "IReadOnlyList`1 Stack`1 Queue`1 HashSet`1 IReadOnlyDictionary`2": "IReadOnlyCollection`1",
  "List`1 Collection`1": "IList`1 IReadOnlyList`1",
  "HashSet`1": "ISet`1",
  "Dictionary`2 ConcurrentDictionary`2": "IDictionary`2 IReadOnlyDictionary`2",
  "Stream TextReader TextWriter Task": "IDisposable",
  "MemoryStream FileStream": "Stream",
  "StringReader StreamReader": "TextReader",
  "StringWriter StreamWriter": "TextWriter",
  "Task`1": "Task",
  CultureInfo: "IFormatProvider",
  "ArgumentException InvalidOperationException": "Exception",
  "object Convert Type StringBuilder Encoding Action Action`1 Action`2 Func`1 Func`2 Func`3 Predicate`1": "",
});

/** All the methods that these hand down. */
const METHODS = namesByType({
  object: "ToString() Equals() GetHashCode() GetType() MemberwiseClone() ReferenceEquals()",
  "ComponentBase LayoutComponentBase": `BuildRenderTree() StateHasChanged() ShouldRender() InvokeAsync() DispatchExceptionAsync()
    SetParametersAsync() OnInitialized() OnInitializedAsync() OnParametersSet() OnParametersSetAsync() OnAfterRender()
    OnAfterRenderAsync()`,
  BackgroundService: "ExecuteAsync() StartAsync() StopAsync() Dispose()",
  Exception: "GetBaseException() GetObjectData()",
});

/** Some of what the usual base classes hand down: members whose names projects also give to types. */
const MEMBERS = namesByType({
  "ControllerBase Controller ApiController PageModel ViewComponent RazorPage`1":
    "User Request Response Url HttpContext ModelState RouteData ViewData TempData",
  Hub: "Context Clients Groups",
  DbContext: "Database Model ChangeTracker",
  "Exception ApplicationException ArgumentException InvalidOperationException": "Message Data Source StackTrace",
  "Form Control UserControl Window Page": "Name Text Size Location Font Parent Tag Content Title Resources Dispatcher",
});

function handsDown(type: string, name: string): boolean | undefined {
  if (MEMBERS.get(type)?.has(name)) return true;
  if (METHODS.has(type)) return METHODS.get(type)?.has(name);
  // A class takes no member from an interface.
  return /(^|\.)I\p{Lu}\p{Ll}[^.]*$/u.test(type) ? false : undefined;
}

function standardName(path: string): string | undefined {
  const name = /^(?:(?:System|Microsoft)\.(?:\w+\.)*)?([\w`[\]]+)$/.exec(path)?.[1];
  return name && (KEYWORDS.get(name) ?? name);
}

const UNWRAPPED = [...KEYWORDS].flatMap(([name, type]): [string, string][] => [
  [`Convert.To${name}`, type],
  [`${nullable(type)}.Value`, type],
]);

export const overloading: Overloading = {
  rootType: "object",
  textType: "string",
  integerType: "int",
  primitives: new Set(PRIMITIVES),
  standardName,
  conversions,
  closedTypes: new Set([
    ...PRIMITIVES,
    ...PRIMITIVES.map(nullable),
    ...words("string [] DateTime DateTimeOffset Guid TimeSpan Span`1 ReadOnlySpan`1 StringBuilder CancellationToken"),
  ]),
  stackTypes: new Set(["Span`1", "ReadOnlySpan`1"]),
  constantTargets: new Set(words("sbyte byte short ushort uint ulong").flatMap((type) => [type, nullable(type)])),
  callbackArities: numbered([
    "Action Func`1",
    "Action`1 Func`2 Predicate`1",
    "Action`2 Func`3 Comparison`1 EventHandler EventHandler`1",
    "Action`3 Func`4",
  ]),
  resultTypes: new Map([
    ...UNWRAPPED,
    ...tableOf({
      string: `ToString Substring string.Trim string.TrimStart string.TrimEnd string.Format string.Join string.Concat
      string.Empty string.Replace string.ToLower string.ToUpper string.ToLowerInvariant string.ToUpperInvariant
      Type.Name Type.FullName Exception.Message`,
      int: "GetHashCode IndexOf LastIndexOf CompareTo [].Length [].Count string.Length int.Parse int.MaxValue",
      bool: "Equals Contains ContainsKey StartsWith EndsWith string.IsNullOrEmpty string.IsNullOrWhiteSpace",
      "ReadOnlySpan`1": "string.AsSpan",
      Type: "GetType",
      Guid: "Guid.NewGuid Guid.Empty Guid.Parse",
      DateTime: "DateTime.Now DateTime.UtcNow DateTime.Today",
      TimeSpan: "TimeSpan.Zero TimeSpan.FromMilliseconds TimeSpan.FromSeconds TimeSpan.FromMinutes",
      CultureInfo: "CultureInfo.InvariantCulture CultureInfo.CurrentCulture",
      CancellationToken: "CancellationToken.None",
    }),
  ]),
  handsDown,
  derivedFirst: true,
  explicitOverrides: true,
  reifiesGenerics: true,
  customConversions: true,
  oneMemberNamespace: true,
};
