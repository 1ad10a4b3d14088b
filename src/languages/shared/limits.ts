/** How long one file may take to parse. */
export const PARSE_SECONDS = 20;

/** The memory of a WebAssembly parser. */
export const PARSER_MEGABYTES = 1024;

/** Levels of a syntax tree. Each call of a chain counts two, and each `+` or `else if` one. */
export const DEEPEST_SYNTAX = 2000;

/** How many places are kept for each idiom in a file. */
export const MOST_PLACES = 3;

export class ParseTimeout extends Error {}
