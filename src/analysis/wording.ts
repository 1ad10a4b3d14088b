/** With a comma between thousands, whatever the machine's locale. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** `a, b and c`. */
export const listOf = (items: string[], conjunction = "and"): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;

/** Cuts at the end of a word where it can. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const kept = text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, "");
  const lastSpace = kept.lastIndexOf(" ");
  return `${lastSpace > maxLength * 0.6 ? kept.slice(0, lastSpace) : kept}…`;
}

/** `a, b and 7 more`. */
export const namesOf = (names: string[], shown = 8): string =>
  listOf(names.length > shown + 1 ? [...names.slice(0, shown), `${formatCount(names.length - shown)} more`] : names);

/** A name from the repository, as messages carry it. A backtick of its own would end the quotation. */
export const quote = (name: string): string => `\`${name.replaceAll("`", "ˋ")}\``;
