import { formatCount, plural } from "../analysis/wording.ts";

const PAGES_LIMIT = 1e9;
const NEAR_THE_LIMIT = 0.8 * PAGES_LIMIT;

export const describeSite = ({ pages, bytes }: { pages: number; bytes: number }): string =>
  `${plural(pages, "page")}, ${(bytes / 1e6).toFixed(1)} MB`;

/** What to say of a site that is over GitHub Pages' limit, or near it. The text holds no name from the repository. */
export function sizeWarning(bytes: number, embedsSource: boolean): { isOver: boolean; text: string } | undefined {
  if (bytes < NEAR_THE_LIMIT) return undefined;
  const isOver = bytes > PAGES_LIMIT;
  const size = `The site is ${formatCount(Math.ceil(bytes / 1e6))} MB, ${isOver ? "over" : "near"}`;
  const text = [
    `${size} the 1 GB that GitHub Pages allows.`,
    `In archatlas.yml, "exclude" leaves out folders such as tests, examples and vendored code${
      embedsSource ? `, and "source: link" leaves out the source text` : ""
    }.`,
    "Splitting by folder helps only if the folders go to separate sites: the limit is on the joined one.",
  ].join(" ");
  return { isOver, text };
}
