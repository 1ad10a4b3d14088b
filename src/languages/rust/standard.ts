import type { BuiltinResult, BuiltinType, LookupRules } from "../contract/adapter.ts";
import { tableOf, words } from "../shared/tables.ts";

export const STANDARD_CRATES = new Set(words("std core alloc proc_macro test"));

export const STANDARD_MACROS = new Set(
  words(`assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env
    eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env panic
    print println stringify thread_local todo unimplemented unreachable vec write writeln`),
);

const PRELUDE = new Set(
  words(`Option Some None Result Ok Err Box Vec String ToString ToOwned Clone Copy Send Sync Sized Unpin Drop drop Fn FnMut
    FnOnce AsyncFn AsyncFnMut AsyncFnOnce AsRef AsMut Into From TryInto TryFrom Default Iterator IntoIterator Extend
    FromIterator DoubleEndedIterator ExactSizeIterator PartialEq Eq PartialOrd Ord Future IntoFuture size_of size_of_val
    align_of align_of_val bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize`),
);

export const isPrelude = (name: string): boolean => PRELUDE.has(name);

/** The member under which a type keeps its `Deref` target. */
export const DEREF_TARGET = "*";

/** The name under which a file keeps a macro that lasts to its end. With no name, it says `#![macro_use]`. */
export const macroKey = (name: string): string => `${name}!`;

/** Marks the import of a module or a crate whose macros come into scope. */
export const MACRO_USE = "#[macro_use]";

/** The macros of crates that are often taken by `#[macro_use]` beside others, where nothing else says whose they are. */
export const KNOWN_MACROS = new Map([
  ["rocket", words("get post put patch delete head options route routes catch catchers launch uri")],
  ["log", words("error warn info debug trace log")],
]);

/** The methods that standard traits provide and that take `self`, which are tried before any that borrows it. */
export const CONSUMING_METHODS = new Map([
  ["Ord", words("max min clamp")],
  ["Read", words("bytes chain take")],
  ["BufRead", words("lines split")],
  [
    "Iterator",
    words(`count last step_by chain zip map for_each filter filter_map enumerate peekable skip take flatten fuse inspect
      collect partition fold reduce max min rev cycle sum product`),
  ],
]);

const ROOTS = ["std.", "core.", "alloc."];

// `Option`, `Result` and the cells are lists of at most one: `?`, `unwrap` and `Some(x)` take the element.
const builtinTypes = new Map([
  ...tableOf<BuiltinType>({
    first: "Box",
    list: `Option Result Vec Iterator IntoIterator DoubleEndedIterator ExactSizeIterator anyhow.Result eyre.Result
      serde_json.Result`,
    promise: "Future",
  }),
  ...tableOf<BuiltinType>(
    {
      first: `boxed.Box rc.Rc sync.Arc pin.Pin borrow.Cow cell.Ref cell.RefMut sync.MutexGuard sync.RwLockReadGuard
        sync.RwLockWriteGuard sync.LazyLock cell.LazyCell mem.ManuallyDrop`,
      list: `option.Option result.Result io.Result vec.Vec vec.IntoIter slice.Iter iter.Iterator collections.VecDeque
        collections.HashSet collections.BTreeSet collections.BinaryHeap collections.hash_set.HashSet cell.RefCell
        cell.OnceCell sync.OnceLock sync.Mutex sync.RwLock task.Poll`,
      map: "collections.HashMap collections.BTreeMap collections.hash_map.HashMap collections.btree_map.BTreeMap",
      promise: "future.Future",
    },
    ...ROOTS,
  ),
]);

const builtinFunctions = new Map([
  ...tableOf<BuiltinResult>({ same: "Box.new Box.pin", list: "Vec.new Vec.with_capacity" }),
  ...tableOf<BuiltinResult>(
    {
      same: "rc.Rc.new rc.Rc.clone sync.Arc.new sync.Arc.clone mem.take mem.replace",
      list: "collections.HashSet.new collections.BTreeSet.new collections.VecDeque.new",
      map: "collections.HashMap.new collections.BTreeMap.new",
    },
    ...ROOTS,
  ),
]);

const listMethods = tableOf<BuiltinResult>({
  same: `iter iter_mut into_iter as_ref as_mut as_slice cloned copied to_vec filter rev skip skip_while take take_while
    chain peekable peek collect next next_back last last_mut first first_mut get get_mut find nth pop pop_front pop_back
    min max min_by max_by min_by_key max_by_key drain ok ok_or ok_or_else or or_else map_err context with_context inspect
    lock read write try_borrow try_borrow_mut difference intersection union by_ref`,
  element: `unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut get_or_insert get_or_insert_with
    get_or_init or_insert or_insert_with or_default`,
  numbered: "enumerate",
  mapped: "map",
  "flat-mapped": "and_then filter_map flat_map find_map",
});

const mapMethods = tableOf<BuiltinResult>({
  values: "get get_mut remove entry values values_mut into_values",
  keys: "keys into_keys",
  entries: "iter iter_mut into_iter drain",
});

export const rules: LookupRules = {
  memberOrder: "breadth-first",
  instancesSeeStatics: true,
  constructorNames: [],
  importsByNaming: true,
  importsItems: true,
  openTypes: true,
  listsBuiltins: true,
  callMember: "()",
  indexMember: "index",
  delegateMember: DEREF_TARGET,
  wrapperMembers: new Set(words("clone to_owned as_ref as_mut borrow borrow_mut deref deref_mut into try_into")),
  mapElement: "entries",
  wildcardTakes: () => true,
  isGlobal: (name) => PRELUDE.has(name) || STANDARD_MACROS.has(name),
  builtinTypes,
  builtinFunctions,
  containerMethods: { list: listMethods, map: mapMethods },
  elementCallbacks: new Set(
    words(`map and_then filter filter_map flat_map find find_map for_each try_for_each any all position inspect retain
      take_while skip_while partition sort_by sort_by_key sort_unstable_by sort_unstable_by_key min_by max_by min_by_key
      max_by_key is_some_and is_ok_and`),
  ),
  commonMembers: new Set([
    ...listMethods.keys(),
    ...mapMethods.keys(),
    ...words(`clone to_owned to_string into try_into from new default fmt eq ne cmp partial_cmp hash len is_empty push
      insert extend contains contains_key clear join as_str as_bytes display parse is_some is_none is_ok is_err any all
      count sort split trim starts_with ends_with replace flush write_all deref parent exists kind`),
  ]),
  applications: new Set(words("axum.Router.new actix_web.HttpServer.new rocket.build")),
};
