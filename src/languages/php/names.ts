/** Classes, functions and constants are named apart, and each is imported by its own kind of `use`. */
export type NameKind = "class" | "function" | "const";

export const lastSegment = (name: string): string => name.slice(name.lastIndexOf("\\") + 1);

/** What a file exports a fully qualified name as. Case counts only in a constant's own name. */
export function keyOf(kind: NameKind, name: string): string {
  const own = kind === "const" ? lastSegment(name) : "";
  return `${kind} ${name.slice(0, name.length - own.length).toLowerCase()}${own}`;
}

// A method, a property and a constant may share a name. A property is bound with its `$`.
export const methodKey = (name: string): string => name.toLowerCase();
export const constantKey = (name: string): string => `::${name}`;

export interface FullName {
  name: string;
  /** The global function or constant that is meant if the namespace has none. */
  fallback?: string;
}

/** One namespace block of a file, with the aliases that it has declared so far. */
export class Namespace {
  private readonly aliases = new Map<string, string>();

  constructor(private readonly name: string) {}

  qualify(name: string): string {
    return this.name ? `${this.name}\\${name}` : name;
  }

  alias(kind: NameKind, alias: string, name: string): void {
    this.aliases.set(keyOf(kind, alias), name);
  }

  /** Whether a class's name starts with one that was imported. */
  hasAlias(written: string): boolean {
    return this.aliases.has(keyOf("class", written.split("\\")[0] ?? ""));
  }

  resolve(kind: NameKind, written: string): FullName {
    const [first = "", ...rest] = written.split("\\");
    if (first === "") return { name: rest.join("\\") };
    if (rest.length > 0) {
      if (first.toLowerCase() === "namespace") return { name: this.qualify(rest.join("\\")) };
      return { name: [this.aliases.get(keyOf("class", first)) ?? this.qualify(first), ...rest].join("\\") };
    }
    const aliased = this.aliases.get(keyOf(kind, first));
    if (aliased) return { name: aliased };
    return { name: this.qualify(first), fallback: kind !== "class" && this.name ? first : undefined };
  }
}
