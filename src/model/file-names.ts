/** The name as macOS and Windows compare it: whatever its case, and however its accents are composed. */
export const foldedName = (path: string): string => path.normalize().toLowerCase();

/** The first letter of each name that Windows keeps for a device, and each closing dot, which it drops. */
export const WINDOWS_RESERVED = /(?<=^|\/)(?=(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?:[./]|$))\w|\.(?=\/)/gi;

/** Marks a folder as made by archatlas: only such a folder is ever replaced, and none is ever analysed. */
export const OUTPUT_MARKER = ".archatlas-output";
