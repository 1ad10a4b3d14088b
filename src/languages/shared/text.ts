const LONGEST_SIGNATURE = 300;

/** A declaration's head on one line. */
export function oneLine(source: string): string {
  const line = source
    .slice(0, LONGEST_SIGNATURE * 8)
    // Blanked comments leave long runs of space, over which the next patterns would backtrack.
    .replace(/\s{2,}|[^\S \n]/g, (space) => (space.includes("\n") ? "\n" : " "))
    .replace(/([([])\n/g, "$1")
    .replace(/,?\n([)\]])/g, "$1")
    .replaceAll("\n", " ")
    .trim()
    .replace(/\s*[:;=]$/, "");
  return line.length > LONGEST_SIGNATURE ? `${[...line].slice(0, LONGEST_SIGNATURE - 1).join("")}…` : line;
}

/** A constant's head: with its value when that is short enough to read at a glance. */
export function withShortValue(head: string, value: string | undefined): string {
  if (value === undefined) return oneLine(head);
  return `${oneLine(head)} = ${value.length <= 80 && !value.includes("\n") ? value : "…"}`;
}

/** Takes the common indentation off every line but the first. */
export function dedent(text: string): string | undefined {
  const [first = "", ...rest] = text.split("\n");
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first.trim(), ...rest.map((line) => line.slice(margin).trimEnd())].join("\n").trim() || undefined;
}

/** What stands between a block comment's marks, less the stars down its side. */
export const blockCommentText = (inner: string): string | undefined =>
  dedent(inner.replace(/^\*+|\*+$/g, "").replace(/^[ \t]*\*(?!\S)/gm, ""));

/** Licence headers and tool directives stand where a doc comment would, but describe nothing. */
export const isBoilerplate = (comment: string): boolean =>
  /copyright|spdx-license|@license|licensed under|all rights reserved/i.test(comment) ||
  /^\s*(eslint|biome-ignore|prettier-|tslint|istanbul|c8 |@ts-|@flow|@jsx|global |jshint|\/ <reference|go:|\+build|#(end)?region)/.test(
    comment,
  );

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
