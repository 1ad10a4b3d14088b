// What the build packs and the browser unpacks. Each mark holds both `<` and `"`, of which text has no first and an
// attribute no second, so nothing from the repository can pass for one.

export const PART_START = '<!--"part"-->';
export const PART_END = '<!--"end"-->';

/** The comment that keeps a part's place. */
export const PLACE = "+";

/** The element that holds a page's parts, joined by `PART_END`, gzipped and in base 64. */
export const PACK_ID = "packed";
