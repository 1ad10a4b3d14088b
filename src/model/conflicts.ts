const MARKER = /^(?:(?:<{7}|\|{7}|>{7})(?: .*)?|={7})$/gm;

/**
 * A text as the first side of each merge conflict has it, with every line in its place, and the offset of the first
 * marker. Nothing if it has none. One side was once a valid file, which the text with both sides or neither may not be.
 */
export function firstSideOf(text: string): { text: string; offset: number } | undefined {
  let [kept, copied] = ["", 0];
  let first: number | undefined;
  let isOpen = false;
  /** Where the other sides of the open conflict start. */
  let others: number | undefined;
  const drop = (start: number, end: number): void => {
    kept += text.slice(copied, start) + text.slice(start, end).replace(/[^\n]/g, "");
    copied = end;
  };
  for (const { 0: marker, index } of text.matchAll(MARKER)) {
    // A row of equals signs alone may be a heading's underline.
    if (/^[|=]/.test(marker)) {
      if (isOpen) others ??= index;
      continue;
    }
    isOpen = marker.startsWith("<");
    drop(isOpen ? index : (others ?? index), index + marker.length);
    others = undefined;
    first ??= index;
  }
  return first === undefined ? undefined : { text: kept + text.slice(copied), offset: first };
}
