import type { Graph } from "archatlas";

// Draws queries from a project's own names and comments. It shares no code with the search that it measures.

/** A result, as the dialog shows it. */
export interface Shown {
  title: string;
  kind: string;
  detail: string;
}

export interface Case {
  kind: (typeof KINDS)[number];
  typed: string;
  /** What it was made from. */
  meant: string;
  isAnswer(result: Shown): boolean;
}

export const KINDS = ["exact", "part", "prefix", "typo", "path", "dotted", "entity", "phrase"] as const;

/** A query that fits more things than the first three results can show has no one answer, and is drawn again. */
const MOST_MATCHES = 3;
const SHORTEST_MISTYPED = 5;
const PHRASE_WORDS = 4;
const MOST_DRAWS = 5000;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const WORD_BORDER = /(?<=[^_])_+(?=[^_])|(?<=[a-z\d])(?=[A-Z])/g;

/** Park and Miller's generator. */
function pickerFrom(seed: number): <T>(items: readonly T[]) => T | undefined {
  let state = seed;
  return (items) => {
    state = (state * 48271) % 0x7fffffff;
    return items[state % items.length];
  };
}

const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const inWords = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, " ")} `;
const upTo = (count: number): number[] => [...Array(Math.max(0, count)).keys()];

/** Up to `count` of each kind. Answers are drawn from the product's code, and compete with its tests and generated code. */
export function casesFor(graph: Graph, textOf: (file: string) => string, count: number, seed: number): Case[] {
  const pick = pickerFrom(seed);
  const modules = graph.files.filter(({ status }) => status !== "skipped");
  const paths = modules.filter(({ test, generated }) => !test && !generated).map(({ path }) => path);
  const isOwn = new Set(paths);
  const symbols = graph.symbols.filter(({ file, test, name }) => isOwn.has(file) && !test && /^\w+$/.test(name));
  const names = [...new Set(symbols.map(({ name }) => name))];
  const keys = [...new Set(names.map(bare))];
  const allKeys = new Set(graph.symbols.map(({ name }) => bare(name)));
  const texts = modules.map(({ path }) => inWords(textOf(path)));
  const labelled = [
    ...graph.entities.filter(({ kind }) => kind === "endpoint" || kind === "table"),
    ...graph.roles.flatMap(({ role, label }) => (role === "screen" && label ? { kind: role, name: label } : [])),
  ];

  type Draft = Omit<Case, "kind"> | undefined;
  const named = (typed: string, name: string): Draft => ({
    typed,
    meant: name,
    isAnswer: ({ title, detail }) =>
      symbols.some((each) => each.name === name && each.file === detail) &&
      title
        .replace(/[(~].*/, "")
        .split(".")
        .at(-1) === name,
  });
  const partial = (typed: string, name: string): Draft =>
    typed.length >= 4 && keys.filter((key) => key.includes(bare(typed))).length <= MOST_MATCHES
      ? named(typed, name)
      : undefined;

  const draw: Record<Case["kind"], (name: string) => Draft> = {
    exact: (name) => named(name, name),
    part(name) {
      const border = pick([...name.matchAll(WORD_BORDER)]);
      return border && partial(name.slice(border.index + border[0].length), name);
    },
    prefix: (name) => partial(name.slice(0, Math.ceil(name.length * (pick([0.5, 0.65, 0.8]) ?? 1))), name),
    typo(name) {
      const at = pick(upTo(name.length - 1)) ?? 0;
      const [before, own, next, after] = [name.slice(0, at), name[at], name[at + 1], name.slice(at + 2)];
      const letter = pick(LETTERS);
      const middle = pick([`${next}`, `${next}${own}`, `${letter}${next}`, `${own}${letter}${next}`]);
      const typed = before + middle + after;
      return name.length >= SHORTEST_MISTYPED && !allKeys.has(bare(typed)) ? named(typed, name) : undefined;
    },
    path() {
      const path = pick(paths) ?? "";
      const typed = path
        .split("/")
        .slice(pick([0, -2, -1]))
        .join("/");
      if (modules.filter((each) => `/${each.path}`.endsWith(`/${typed}`)).length > MOST_MATCHES) return undefined;
      return { typed, meant: path, isAnswer: ({ title }) => title === path };
    },
    dotted() {
      const symbol = pick(symbols);
      const own = symbol?.id.slice(symbol.file.length + 1) ?? "";
      if (!symbol || !/^[\w.]+$/.test(own) || !own.endsWith(symbol.name) || own.startsWith("default")) return undefined;
      const module = symbol.file.replace(/^src\/|(\/(__init__|index))?\.\w+$/g, "").replaceAll("/", ".");
      const isAnswer = ({ title, detail }: Shown) => title === own && detail === symbol.file;
      return { typed: `${module}.${own}`, meant: symbol.id, isAnswer };
    },
    entity() {
      const { kind, name = "" } = pick(labelled) ?? {};
      const typed = pick([name, name.replace(/^[A-Z]+ /, "")]) ?? "";
      if (!kind || labelled.filter((each) => ` ${each.name}`.endsWith(` ${typed}`)).length > MOST_MATCHES)
        return undefined;
      return { typed, meant: `${kind} ${name}`, isAnswer: (result) => result.kind === kind && result.title === name };
    },
    phrase() {
      const path = pick(paths) ?? "";
      const comments = textOf(path)
        .split("\n")
        .flatMap((line, at) =>
          /^\s*(#|\/\/+|\*) /.test(line) ? { line: at + 1, words: line.trim().split(/\s+/).slice(1) } : [],
        );
      const { line, words = [] } = pick(comments) ?? {};
      const start = pick(upTo(words.length - PHRASE_WORDS + 1));
      if (start === undefined) return undefined;
      const typed = words.slice(start, start + PHRASE_WORDS).join(" ");
      const wanted = inWords(typed).replace(/ +/g, " ");
      if (texts.reduce((sum, text) => sum + text.split(wanted).length - 1, 0) > MOST_MATCHES) return undefined;
      return { typed, meant: `${path}:${line}`, isAnswer: ({ title }) => title === `${path}:${line}` };
    },
  };

  return KINDS.flatMap((kind) => {
    const cases = new Map<string, Case>();
    for (let draws = 0; cases.size < count && draws < MOST_DRAWS; draws++) {
      const draft = draw[kind](pick(names) ?? "");
      if (draft) cases.set(draft.typed, { kind, ...draft });
    }
    return [...cases.values()];
  });
}
