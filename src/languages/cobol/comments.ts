import { isBoilerplate } from "../shared/text.ts";

const LONGEST_BLOCK = 60;

/** A row of stars or dashes, as boxes are drawn with. */
const isRule = (line: string): boolean => !/[\p{L}\p{N}]/u.test(line);
const withoutBox = (line: string): string => line.slice(0, 200).replace(/^[\s*=-]+|[\s*=-]+$/g, "");

/** Old code is more often kept in comments than removed. */
const isCode = (line: string): boolean =>
  /^(?:(?:MOVE|SET|ADD)\s.*\sTO\b|(?:PERFORM|COPY|GO TO)\s+\S+$|(?:IF|DISPLAY|CALL)\s.*['"=]|END-[A-Z]+\b|EXEC\s|\d\d\s+[\w-]+(?:\.$|\s+PIC)|\w+\s+DD\s)/.test(
    line,
  );

/** The lines of a heading that say who, when and what kind. */
const FORM_FIELD = /^(?:program(?:[ -](?:name|id))?|module|application|type|layer|author|date|ver(?:sion)?|name)\s*:/i;
const PURPOSE = /^(?:function|purpose|description)\s*:?\s+(?=\S)|^(?:function|purpose|description)\s*:/i;

/** The comment lines from `first` to `last` as prose, less boxes, licences and headings that only repeat `name`. */
function proseIn(comments: ReadonlyMap<number, string>, first: number, last: number, name: string): string | undefined {
  const blocks: string[][][] = [[[]]];
  for (let line = first; line <= last; line++) {
    const comment = comments.get(line);
    // A licence has several paragraphs, and ends with its box.
    if (comment === undefined || (isRule(comment) && /[*=-]{10}/.test(comment))) blocks.push([[]]);
    else if (isRule(comment)) blocks.at(-1)?.push([]);
    else blocks.at(-1)?.at(-1)?.push(withoutBox(comment));
  }
  const paragraphs = blocks
    .flatMap((block) => {
      const isLicence = /licen[sc]e|warrant/i.test(block.flat().join(" "));
      return block.filter(
        (lines) =>
          !isBoilerplate(lines.join(" ")) && !(isLicence && /licen[sc]e|warrant|restricted/i.test(lines.join(" "))),
      );
    })
    .filter((lines) => !lines.some(isCode))
    .map((lines) => lines.filter((line) => !FORM_FIELD.test(line) && line.replace(/\.$/, "").toUpperCase() !== name))
    .filter((lines) => lines.length > 0);
  const stated = paragraphs.find((lines) => lines.some((line) => PURPOSE.test(line)));
  const purpose = stated
    ?.slice(stated.findIndex((line) => PURPOSE.test(line)))
    .join("\n")
    .replace(PURPOSE, "")
    .trim();
  return purpose || paragraphs.map((lines) => lines.join("\n")).join("\n\n") || undefined;
}

/** The comment that stands right above a line, and below the line `after`. */
export function commentAbove(
  comments: ReadonlyMap<number, string>,
  line: number,
  after: number,
  name: string,
): string | undefined {
  let last = line - 1;
  if (!comments.has(last)) last--;
  let first = last + 1;
  while (comments.has(first - 1) && first - 1 > after && last - first < LONGEST_BLOCK) first--;
  return proseIn(comments, first, last, name);
}

/** All that the comments say in the heading of a file or a program. */
export const commentsBetween = (
  comments: ReadonlyMap<number, string>,
  first: number,
  last: number,
  name: string,
): string | undefined => proseIn(comments, first, Math.min(last, first + 2 * LONGEST_BLOCK), name);
