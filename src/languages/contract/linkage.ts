// Where files include each other, a file's first scope binds these keys beside its full names. A `private` binding is
// one that no file is meant to include. A `requirement` only announces a type that is defined elsewhere.

/** A macro belongs to no namespace. Its binding holds from `at`, and `until` it is undefined. */
export const macroKey = (name: string): string => `#${name}`;

/** The file adds to the namespace whose names start with this. */
export const prefixOf = (namespace: string): string => `${namespace}::`;

/** The namespace opens another, which is the binding's value, for all who include the file. */
export const openingKey = (prefix: string): string => `${prefix}*`;

/** The operators of a `pointee` that the linker knows. */
export const ARROW = "operator->";
export const ADDRESS_OF = "&";
