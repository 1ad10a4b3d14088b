import type { BuiltinResult, BuiltinType, LookupRules } from "../contract/adapter.ts";
import { tableOf, words } from "../shared/tables.ts";
import { OUTSIDE_RESULTS } from "./libraries.ts";
import { BUILTINS } from "./standard.ts";

export const pythonRules: LookupRules = {
  memberOrder: "c3",
  instancesSeeStatics: true,
  constructorNames: ["__init__", "__new__"],
  callMember: "__call__",
  indexMember: "__getitem__",
  descriptorMember: "__get__",
  catchAllMember: "__getattr__",
  mapElement: "keys",
  wildcardTakes: (name) => !name.startsWith("_"),
  isGlobal: (name) => BUILTINS.has(name),
  builtinTypes: new Map([
    ...tableOf<BuiltinType>({
      list: "list set frozenset collections.deque",
      map: "dict collections.defaultdict collections.OrderedDict",
      tuple: "tuple",
      class: "type",
      "no-base": "object abc.ABC",
    }),
    ...tableOf<BuiltinType>(
      {
        list: "List Set FrozenSet Deque Sequence MutableSequence Iterable Iterator Collection Generator AsyncIterable AsyncIterator AsyncGenerator ContextManager",
        map: "Dict DefaultDict OrderedDict Mapping MutableMapping",
        tuple: "Tuple",
        promise: "Awaitable",
        first: "Optional ClassVar Final Required NotRequired",
        union: "Union",
        class: "Type",
        self: "Self",
        unknown: "Any Callable",
        "no-base": "Generic Protocol",
      },
      "typing.",
      "typing_extensions.",
      "collections.abc.",
    ),
  ]),
  builtinFunctions: tableOf<BuiltinResult>({
    same: "copy.copy copy.deepcopy staticmethod classmethod dataclasses.replace weakref.proxy",
    element: "next min max random.choice",
    elements: "list set frozenset tuple sorted reversed iter collections.deque",
    numbered: "enumerate",
    class: "type",
    list: "zip map filter itertools.chain itertools.chain.from_iterable",
    map: "dict vars globals locals collections.defaultdict collections.OrderedDict",
    unknown: "getattr eval property sum object.__new__ functools.partial functools.reduce pickle.loads pickle.load",
  }),
  outsideResults: OUTSIDE_RESULTS,
  containerMethods: {
    // A `@contextmanager` function is declared to return an iterator of what `with` binds.
    list: tableOf<BuiltinResult>({
      same: "copy union difference intersection",
      element: "pop popleft __enter__ __aenter__",
    }),
    map: tableOf<BuiltinResult>({
      same: "copy",
      value: "get pop setdefault",
      values: "values",
      keys: "keys",
      entries: "items",
    }),
  },
  elementCallbacks: new Set(),
  commonMembers: new Set(
    words(`append extend insert pop remove clear copy count index sort reverse add discard update union difference get items
      keys values setdefault join split rsplit splitlines strip lstrip rstrip replace format startswith endswith lower upper
      title encode decode find read readline readlines write writelines seek tell close flush match search group sub
      isoformat strftime`),
  ),
  applications: new Set(
    words(`flask.Flask fastapi.FastAPI starlette.applications.Starlette django.core.wsgi.get_wsgi_application
      django.core.asgi.get_asgi_application aiohttp.web.Application tornado.web.Application sanic.Sanic quart.Quart
      falcon.App bottle.Bottle litestar.Litestar celery.Celery typer.Typer`),
  ),
};
