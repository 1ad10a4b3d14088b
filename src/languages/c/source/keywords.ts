import { wordSet, words } from "../../shared/tables.ts";

export const SPECIFIERS =
  wordSet(`static extern inline const volatile virtual explicit friend typedef constexpr consteval
  constinit mutable thread_local typename`);

export const BUILTIN_TYPES = wordSet(`void char short int long float double signed unsigned bool auto wchar_t char8_t
  char16_t char32_t _Bool`);

export const CLASS_KEYS = wordSet("class struct union enum");

/** What may follow a function's parameters. */
export const QUALIFIERS = wordSet("const volatile override final noexcept throw mutable try requires & &&");

export const STATEMENTS = wordSet("if else for while do switch case default return goto break continue");

/** Those of C++ that a C program may use as names. */
export const CPP_ONLY =
  wordSet(`class new delete this template typename namespace using operator private public protected
  virtual explicit friend mutable try catch throw final override noexcept decltype concept requires export import module
  and or not xor compl bitand bitor`);

const OTHERS =
  words(`sizeof alignof _Alignof typeid static_assert co_await co_return co_yield _Generic true false nullptr
  static_cast dynamic_cast reinterpret_cast const_cast not_eq and_eq or_eq xor_eq`);

const CONTEXTUAL = wordSet("final override import module");

export const KEYWORDS: ReadonlySet<string> = new Set(
  [...SPECIFIERS, ...BUILTIN_TYPES, ...CLASS_KEYS, ...STATEMENTS, ...CPP_ONLY, ...OTHERS].filter(
    (word) => !CONTEXTUAL.has(word),
  ),
);

/** Compilers' extensions that say nothing of who uses what. Brackets that follow go with them. */
export const ATTRIBUTES = wordSet("__attribute__ __attribute __declspec _Alignas alignas _Pragma __pragma");

export const IGNORED =
  /^(register|_Noreturn|_Thread_local|_Complex|_Nullable|_Nonnull|_Null_unspecified|__(extension|restrict|inline|forceinline|cdecl|stdcall|fastcall|vectorcall|thread|volatile|const|signed|unaligned)(__)?)$/;

/** By custom a macro is written in capitals, or has a name that is reserved for the platform. */
export const looksLikeMacro = (name: string): boolean =>
  /^(_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w*_|[A-Za-z][a-z]{0,3}_[A-Z]{2}[A-Z\d_]+)$/.test(name);
