/** Marks a folder as made by archatlas: only such a folder is ever replaced, and none is ever analysed. */
export const OUTPUT_MARKER = ".archatlas-output";
