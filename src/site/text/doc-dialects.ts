import { capitalised } from "./wording.ts";

// Doc comments come as JSDoc, reStructuredText or Markdown. These turn the first two into the third.

const FENCE = /^\s*(```|~~~)/;

const indentOf = (line: string): number => line.length - line.trimStart().length;
const isBlank = (line: string): boolean => line.trim() === "";

function dedent(lines: string[]): string[] {
  const margin = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line))), Infinity);
  return lines.map((line) => line.slice(margin));
}

const fenced = (lines: string[]): string[] => [
  "",
  "````````",
  ...dedent(lines).join("\n").replace(/^\n+/, "").trimEnd().split("\n"),
  "````````",
  "",
];

const listItem = (head: string, body: string[]): string[] => [`- ${head}`, ...body.map((line) => `  ${line}`)];

/** The index of the first line from `start` that is not blank and not indented beyond `margin`. */
function endOfBlock(lines: string[], start: number, margin: number): number {
  let end = start;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (isBlank(line)) continue;
    if (indentOf(line) <= margin) break;
    end = at + 1;
  }
  return end;
}

const TAG_LABELS: Record<string, string> = {
  return: "Returns",
  rtype: "Return type",
  raise: "Raises",
  typeParam: "Type parameter",
  template: "Type parameter",
  versionadded: "Added in version",
  versionchanged: "Changed in version",
  seealso: "See also",
  admonition: "Note",
};
const labelOf = (tag: string): string => (Object.hasOwn(TAG_LABELS, tag) && TAG_LABELS[tag]) || capitalised(tag);
const NAMED_TAGS = /^(param|parameter|arg|argument|prop|property|keyword|ivar)$/;

/** JSDoc, and Javadoc and PHPDoc with it. */
export function jsdocToMarkdown(doc: string): string {
  const description: string[] = [];
  const tags: { name: string; lines: string[] }[] = [];
  let inFence = false;
  for (const line of doc.split("\n")) {
    const tag = inFence ? null : /^\s{0,3}@(\w+)(?:\s+(.*))?$/.exec(line);
    if (tag) tags.push({ name: tag[1] ?? "", lines: [tag[2] ?? ""] });
    else (tags.at(-1)?.lines ?? description).push(line);
    if (FENCE.test(tag?.[2] ?? line)) inFence = !inFence;
  }
  return [...description, "", ...tags.flatMap(({ name, lines }) => jsdocTag(name, lines))].join("\n");
}

function jsdocTag(name: string, lines: string[]): string[] {
  if (name === "example")
    return ["", "**Example**", ...(lines.some((line) => FENCE.test(line)) ? ["", ...lines] : fenced(lines))];
  const [first = "", ...rest] = lines;
  const [, type, afterType = ""] = /^(?:\{(?!@)((?:[^{}]|\{[^{}]*\})*)\}\s*)?(.*)$/s.exec(first) ?? [];
  const typeText = type ? ` (\`${type}\`)` : "";
  if (!NAMED_TAGS.test(name)) return listItem(`**${labelOf(name)}**${typeText} ${afterType}`, dedent(rest));
  const [, parameter, text = ""] = /^(\[[^\]]*\]|\S*)\s*(?:-\s+)?(.*)$/s.exec(afterType) ?? [];
  return listItem(`\`${parameter}\`${typeText}${text && ": "}${text}`, dedent(rest));
}

const CODE_DIRECTIVE = /^(code|code-block|sourcecode|math)$/;
const SECTION = /^(Args|Arguments|Attributes|Keyword Args|Parameters|Raises|Returns|Yields|Examples?|Notes?):$/;
const DEEPEST_NESTING = 8;

/** reStructuredText as docstrings use it, with doctests and Google's sections. */
export const restToMarkdown = (doc: string): string => restBlocks(doc.split("\n"), 0).join("\n");

function restBlocks(lines: string[], depth: number): string[] {
  if (depth > DEEPEST_NESTING) return fenced(lines);
  const out: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    if (FENCE.test(line) || line.trimStart().startsWith(">>>")) {
      const isFence = FENCE.test(line);
      let end = at + 1;
      while (end < lines.length && !(isFence ? FENCE.test(lines[end] ?? "") : isBlank(lines[end] ?? ""))) end++;
      out.push(fenced(lines.slice(isFence ? at + 1 : at, end)).join("\n"));
      at = end + 1;
      continue;
    }
    const opensBlock = /^\s*(\.\. |:\w[^:`]*:(\s|$))|:$/.test(line);
    const end = opensBlock ? endOfBlock(lines, at + 1, indentOf(line)) : at + 1;
    const block = opensBlock ? restBlock(line.trim(), dedent(lines.slice(at + 1, end)), depth + 1) : undefined;
    out.push(block?.join("\n") ?? line);
    at = block ? end : at + 1;
  }
  return out.join("\n").split("\n");
}

/** A line with the indented lines beneath it; nothing if it is only prose. */
function restBlock(head: string, body: string[], depth: number): string[] | undefined {
  const [, directive, argument = ""] = /^\.\. ([\w:-]+)::\s*(.*)$/.exec(head) ?? [];
  if (directive && CODE_DIRECTIVE.test(directive)) return fenced(body.filter((line) => !/^:[\w-]+:/.test(line)));
  if (directive)
    return [
      "",
      `**${`${labelOf(directive)} ${argument}`.trim()}${body.length ? ":" : ""}**`,
      ...restBlocks(body, depth),
      "",
    ];

  const [, field, subject, text = ""] = /^:(\w+)(?: ([^:`]+))?:(?:\s+(.*))?$/.exec(head) ?? [];
  if (field) {
    const label = [NAMED_TAGS.test(field) ? "" : `**${labelOf(field)}**`, subject ? `\`${subject}\`` : ""];
    return listItem(`${label.join(" ").trim()}: ${text}`, restBlocks(body, depth));
  }
  if (body.length === 0) return undefined;
  if (head.endsWith("::")) return [head.replace(/(^|\s)::$|(:):$/, "$2"), ...fenced(body)];
  if (!SECTION.test(head)) return undefined;
  const items = body.map((line) => line.replace(/^(\*{0,2}[\w.]+)( \(.*?\))?:(?=\s|$)/, "- `$1`$2:"));
  return ["", `**${head}**`, "", ...restBlocks(items, depth), ""];
}
