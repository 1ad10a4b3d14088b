import { expect, test } from "vitest";
import { graphOf, importsOf } from "../support/repository.ts";

const HEADERS = { "lib/api/cart.h": "", "old/cart.h": "", "app/main.c": '#include "cart.h"' };

test.each([
  ["CMakeLists.txt", "include_directories(lib/api)"],
  ["CMakeLists.txt", 'set(API "\x24{PROJECT_SOURCE_DIR}/lib")\nINCLUDE_DIRECTORIES(SYSTEM \x24{API}/api) # old'],
  ["CMakeLists.txt", "project(Shop)\nlist(APPEND D x \x24{Shop_SOURCE_DIR}/lib/api)\ninclude_directories(\x24{D})"],
  ["CMakeLists.txt", 'set(CMAKE_C_FLAGS "\x24{CMAKE_C_FLAGS} -I\x24{CMAKE_SOURCE_DIR}/lib/api")'],
  ["lib/CMakeLists.txt", "target_include_directories(a PUBLIC $<BUILD_INTERFACE:\x24{CMAKE_CURRENT_LIST_DIR}/api>)"],
  ["lib/CMakeLists.txt", "add_library(a ../app/main.c)\ntarget_include_directories(a PRIVATE api)"],
  ["lib/meson.build", "inc = include_directories('.', 'api', is_system: true) # 'old'"],
  ["meson.build", "top = 'lib'\nexecutable('a', 'app/main.c', include_directories: [top / 'api'])"],
  ["Makefile", "TOP = lib\nCFLAGS += -Wall \\\n  -I$(TOP)/api # -Iold"],
  ["Makefile", "DIRS := x lib/api\nall:\n\t$(CC) $(addprefix -I,$(DIRS)) app/main.c"],
  ["app/Makefile.am", "AM_CPPFLAGS = -I $(srcdir)/../lib/api"],
  [
    "compile_commands.json",
    '[{"directory":"/ci/b/out","file":"../app/main.c","command":"cc -I/ci/b/lib/api -I../old"}]',
  ],
  ["compile_commands.json", '[{"directory":"C:\\\\b","file":"app\\\\main.c","arguments":["cl","/Ilib\\\\api"]}]'],
])("%s states a search path (%#)", async (file, text) => {
  expect(await importsOf({ ...HEADERS, [file]: text })).toEqual(["app/main.c -> lib/api/cart.h"]);
});

test.each([
  ["lib/CMakeLists.txt", "add_library(a a.c)\ntarget_include_directories(a PRIVATE api)"],
  ["CMakeLists.txt", "include_directories(\x24{CMAKE_BINARY_DIR}/lib/api \x24{UNSET}/lib/api /lib/api)"],
  ["CMakeLists.txt", "if(WIN32)\nset(D old)\nelse()\nset(D lib/api)\nendif()\ninclude_directories(\x24{D})"],
  ["Makefile", "CFLAGS = -I$(shell pwd)/lib/api\nA = $(A)$(A) -I$(A)"],
])("a search path in %s that may not apply leaves each header possible (%#)", async (file, text) => {
  expect(await importsOf({ ...HEADERS, [file]: text })).toEqual([
    "app/main.c ~> lib/api/cart.h",
    "app/main.c ~> old/cart.h",
  ]);
});

test("only a quoted include looks beside its file first, and a header that only ends in the name is possible", async () => {
  expect(
    await importsOf({
      Makefile: "CFLAGS = -Iinclude",
      "include/a.h": "",
      "src/a.h": "",
      "deep/down/b.h": "",
      "compat/time.h": "",
      "config.h.in": "",
      "src/main.c": `#include "a.h"
        #  include <a.h>
        #include "down/b.h"
        #include <time.h>
        #include <openssl/ssl.h>
        #include "gtest/gtest.h"
        #include "config.h"
        #include "missing.h"
        #include HEADER
        // #include "old.h"
        #if 0
        #include "dead.h"
        #endif`,
    }),
  ).toEqual([
    "src/main.c -> src/a.h",
    "src/main.c -> include/a.h",
    "src/main.c ~> deep/down/b.h",
    "src/main.c -> [time.h]",
    "src/main.c -> [openssl]",
    "src/main.c ~> [gtest]",
    "src/main.c ~> config.h.in",
    "src/main.c ?> missing.h",
    "src/main.c ?> HEADER",
  ]);
});

test("a header has the language of the code around it", async () => {
  const paths = "c/a.c c/b.h cpp/a.cc cpp/deep/b.h cpp/old.c cpp/old.h cpp/z.cc ios/a.m ios/a.h".split(" ");
  const { files } = await graphOf(Object.fromEntries(paths.map((path) => [path, ""])));
  expect(files.filter(({ path }) => path.endsWith(".h")).map(({ path, language }) => `${path} ${language}`)).toEqual([
    "c/b.h c",
    "cpp/deep/b.h cpp",
    "cpp/old.h c",
    "ios/a.h objective-c",
  ]);
});

test("a build names its project, its programs and its public headers", async () => {
  const { projects, entrySignals } = await graphOf({
    "CMakeLists.txt": `project(shop VERSION 1.2)
      find_package(ZLIB)
      include_directories(include)
      add_library(core src/cart.c)
      add_executable(shop src/till.c)`,
    "include/shop.h": "int total(void);",
    "src/cart.c": '#include "shop.h"\nint total(void) { return 0; }\nint inner(void) { return 0; }',
    "src/till.c": "int main(void) {}",
  });
  expect(projects).toMatchObject([{ name: "shop", version: "1.2", dependencies: ["ZLIB"] }]);
  expect(entrySignals).toMatchObject([
    { file: "include/shop.h", kind: "library", exports: ["src/cart.c#total"] },
    { kind: "command", symbol: "src/till.c#main", reason: 'the "shop" executable' },
    { kind: "main", file: "src/till.c" },
  ]);
});

test.each([
  ["CMakeLists.txt", "project(a)\ninclude_directories(b", /A bracket is never closed/],
  ["meson.build", "project('a)\n", /A quote is never closed/],
  ["compile_commands.json", "[{", /Not valid JSON/],
  ["compile_commands.json", "{}", /not a list of commands/],
])("a broken %s gives a warning with its cause, but only beside C code", async (file, text, cause) => {
  expect((await graphOf({ "a.c": "", [file]: text })).warnings).toMatchObject([
    { file, message: expect.stringMatching(cause) },
  ]);
  expect((await graphOf({ "a.py": "", [file]: text })).warnings).toEqual([]);
});

test.each([
  ["CMakeLists.txt", "include_directories(compat)", "->"],
  ["CMakeLists.txt", "if(MSVC)\ninclude_directories(compat)\nendif()", "~>"],
  ["Makefile", "ifdef WINDIR\nCFLAGS += -Icompat\nendif", "~>"],
])("a standard header's namesake is only possible on a path that some builds lack (%#)", async (file, text, arrow) => {
  const files = { "compat/unistd.h": "", "a.c": "#include <unistd.h>", [file]: text };
  expect(await importsOf(files)).toEqual([`a.c ${arrow} compat/unistd.h`]);
});
