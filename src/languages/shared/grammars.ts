import { createRequire } from "node:module";
import { memoize, once } from "../../model/collections.ts";
import { PARSE_SECONDS, PARSER_MEGABYTES, ParseTimeout } from "./limits.ts";
import { type CursorFunctions, type SyntaxTree, treeCopier } from "./tree-copy.ts";

export type Parse = (text: string, offset?: number) => SyntaxTree;

// Node has it, but only the DOM's types declare it.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const PAGES_PER_MB = 16;

/** The parser reports progress very often, so the clock is read only once in this many reports. */
const REPORTS_PER_CLOCK_READ = 16;

/** A copy of the library with its own memory. It keeps one for each time that it is loaded. */
async function startTreeSitter(): Promise<{ library: typeof import("web-tree-sitter"); wasm: CursorFunctions }> {
  const require = createRequire(import.meta.url);
  const library = require("web-tree-sitter");
  delete require.cache[require.resolve("web-tree-sitter")];
  // Some broken code takes all the memory that there is. The fault is reported by file, so the library need not print it.
  const wasmMemory = new WebAssembly.Memory({ initial: 32 * PAGES_PER_MB, maximum: PARSER_MEGABYTES * PAGES_PER_MB });
  const module = { wasmMemory, printErr: () => {} };
  // Emscripten adds its exports to the options that it is given.
  await library.Parser.init(module);
  return { library, wasm: module as unknown as CursorFunctions };
}

/** Gives `true`, which cancels a parse, once the time is up. */
function watchdog(): () => boolean {
  const deadline = performance.now() + PARSE_SECONDS * 1000;
  let reports = 0;
  return () => ++reports % REPORTS_PER_CLOCK_READ === 0 && performance.now() > deadline;
}

/** Grammars that share one memory. A parse that fails may leave it damaged, so all of it is then given up. */
function freshGrammars(): (file: string) => Promise<Parse> {
  const treeSitter = once(startTreeSitter);
  return memoize(async (file: string) => {
    const { library, wasm } = await treeSitter();
    const language = await library.Language.load(createRequire(import.meta.url).resolve(file));
    const parser = new library.Parser().setLanguage(language);
    const copyOf = treeCopier(language, wasm);
    return (text: string, offset = 0): SyntaxTree => {
      try {
        const tree = parser.parse(text, null, { progressCallback: watchdog() });
        if (!tree) throw new ParseTimeout();
        const copy = copyOf(tree, offset);
        tree.delete();
        return { ...copy, text };
      } catch (error) {
        grammars = freshGrammars();
        throw error;
      }
    };
  });
}

let grammars = freshGrammars();

/** Loads a grammar, given as a module path to its `.wasm` file. Ask again for each file. */
export const loadGrammar = (file: string): Promise<Parse> => grammars(file);
