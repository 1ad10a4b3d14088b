// The names under which the adapter binds what the source doesn't name so.

/** `List` and `List<T>` are different types. */
export const withArity = (name: string, count = 0): string => (count > 0 ? `${name}\`${count}` : name);

/** What a `global using` declares is bound under this prefix, for the whole project. */
export const GLOBAL_PREFIX = "<global>.";

/** The same for what a Razor imports file declares, for the folders below it. */
export const IMPORTS_PREFIX = "<imports>.";

/** After one of those prefixes: the classes whose members are in scope. */
export const OPENED_CLASSES = "<static>";

/** The class of a Razor file, whose name and namespace follow from where the file lies. */
export const OWN_CLASS = "<own>";
