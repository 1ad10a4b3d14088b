// Names and comments come from the analysed repository. These keep them as text wherever they are shown.

/** Spells out the characters that could move a terminal's cursor, start a new line or reorder what is shown. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** For a quoted Mermaid label. */
export const mermaidText = (text: string): string =>
  printable(text).replace(/[^\p{L}\p{N} ./_,+-]/gu, (char) => `#${char.codePointAt(0)};`);

// Marks that act anywhere, underscores that can open emphasis, what GitHub links unasked, and what starts a list.
const MARKDOWN_SYNTAX =
  /[\\`*[\]<>|~&$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=\bwww)\.|^[-+=]|(?<=^\d+)[.)]/gu;

/** Most names and paths, which need no escape. */
const PLAIN_NAME = /^(?!.*www)[a-z][a-z\d]*(?:[_./][a-z\d]+)*$/i;

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const escapeMarkdown = (text: string): string => printable(text).replace(MARKDOWN_SYNTAX, "\\$&");

/** One line of Markdown, fit for a heading, a table cell or a link's text. */
export const markdownText = (text: string): string => (PLAIN_NAME.test(text) ? text : escapeMarkdown(oneLine(text)));

/** A paragraph in which code spans, and nothing else, keep their meaning. */
export const markdownProse = (text: string): string =>
  oneLine(text)
    .split(/(?::[\w:]{1,20}:)?`{1,2}([^`]+)`{1,2}(?!`)/)
    .map((piece, index) => (index % 2 === 1 ? markdownCode(piece) : escapeMarkdown(piece)))
    .join("");

const longestTickRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

/** A code span. In a table cell, use `markdownText`: a `|` would end the cell. */
export function markdownCode(text: string): string {
  const ticks = "`".repeat(longestTickRun(text) + 1);
  const padding = text === "" || /^[` ]|[` ]$/.test(text) ? " " : "";
  return `${ticks}${padding}${printable(text)}${padding}${ticks}`;
}

/** A fenced block that nothing inside it can close. */
export function markdownBlock(text: string, language: string): string {
  const fence = "`".repeat(Math.max(3, longestTickRun(text) + 1));
  const lines = text.split(/\r\n?|\n/).map((line) => line.split("\t").map(printable).join("\t"));
  return [`${fence}${language}`, ...lines, fence].join("\n");
}

/**
 * GitHub's runner obeys a line that starts with `::`, and `##[` anywhere in a line. This spells one character of each
 * as `printable` would, which in JSON is an escape: a parser reads the same names as before.
 */
export const withoutWorkflowCommands = (text: string): string =>
  text.replaceAll("##[", "##\\u005b").replace(/^((?:[^\S\r\n]|\u0085)*):(?=:)/gm, "$1\\u003a");
