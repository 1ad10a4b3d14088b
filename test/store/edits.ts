import fc from "fast-check";

const WORD = /[A-Za-z_]\w*/g;

const pick = (items, number) => items[number % items.length];
const linesOf = (text) => text.split("\n");
const wordsOf = (text) => [...new Set(text.match(WORD) ?? ["x"])];
const folderOf = (path) => path.replace(/[^/]*$/, "");
const nameOf = (path) => path.replace(/^.*\//, "");
const renamed = (text, from, to) => text.replace(WORD, (word) => (word === from ? to : word));

function withLines(files, path, edit) {
  const lines = linesOf(files[path]);
  edit(lines);
  return { ...files, [path]: lines.join("\n") };
}

function without(files, path) {
  const { [path]: _, ...rest } = files;
  return rest;
}

/** The files of one kind, whose lines and names make sense in one another. */
const ofSameKind = (files, path) =>
  Object.keys(files).filter((other) => other.split(".").at(-1) === path.split(".").at(-1));

// No edit knows the language. In a small repository, a line or a word is most often an import, an export, a base class,
// a route or a setting, and so that is what they add, remove and redirect.
const EDITS = {
  "remove a line": (files, path, a) => withLines(files, path, (lines) => lines.splice(a % lines.length, 1)),
  "move the lines down": (files, path, a) =>
    withLines(files, path, (lines) => lines.splice(a % lines.length, 0, "", "")),
  "borrow a line": (files, path, a, b, c) =>
    withLines(files, path, (lines) =>
      lines.splice(a % lines.length, 0, pick(linesOf(files[pick(ofSameKind(files, path), b)]), c)),
    ),
  "rename a word": (files, path, a) => ({
    ...files,
    [path]: renamed(files[path], pick(wordsOf(files[path]), a), "fresh"),
  }),
  "rename a word everywhere": (files, path, a) => {
    const word = pick(wordsOf(files[path]), a);
    return Object.fromEntries(Object.entries(files).map(([each, text]) => [each, renamed(text, word, `${word}2`)]));
  },
  "use another's word": (files, path, a, b, c) => ({
    ...files,
    [path]: renamed(
      files[path],
      pick(wordsOf(files[path]), a),
      pick(wordsOf(files[pick(ofSameKind(files, path), b)]), c),
    ),
  }),
  "take another's text": (files, path, a) => ({ ...files, [path]: files[pick(ofSameKind(files, path), a)] }),
  "add a copy": (files, path, a) => ({
    ...files,
    [`${folderOf(path)}${pick(["a", "z"], a)}${nameOf(path)}`]: renamed(
      files[path],
      pick(wordsOf(files[path]), a),
      "Copy",
    ),
  }),
  "add a twin elsewhere": (files, path, a) => ({
    ...files,
    [folderOf(pick(Object.keys(files), a)) + nameOf(path)]: files[path],
  }),
  "remove a file": without,
  "rename a file": (files, path) => ({ ...without(files, path), [`${folderOf(path)}m${nameOf(path)}`]: files[path] }),
  "move a file": (files, path, a) => ({
    ...without(files, path),
    [pick(["tests/", "", folderOf(pick(Object.keys(files), a))], a) + nameOf(path)]: files[path],
  }),
  "put a file back": (files, _, a, __, ___, first) => {
    const path = pick(Object.keys(first), a);
    return { ...files, [path]: first[path] };
  },
};

// Small numbers are drawn more often otherwise, which would spare the ends of files.
const number = fc.noBias(fc.nat(9999));

export const edit = fc.tuple(fc.noBias(fc.constantFrom(...Object.keys(EDITS))), number, number, number, number);

/** `first` is the repository before any edit. */
export function edited(files, [kind, which, a, b, c], first) {
  const paths = Object.keys(files).filter((path) => path !== "archatlas.yml");
  const next = paths.length > 0 ? EDITS[kind](files, pick(paths, which), a, b, c, first) : first;
  return first["archatlas.yml"] ? { ...next, "archatlas.yml": first["archatlas.yml"] } : next;
}
