import { parseEnv } from "node:util";
import type { DocumentReader } from "../../model/documents.ts";
import { Limit } from "../../model/limits.ts";
import type { Place } from "../../model/services.ts";
import { doubted, HOLE, joined, plain, type Text } from "../text.ts";

// Variables that name each other can double a text at every step.
const LENGTH = new Limit(10_000, "characters in a value whose variables are filled in");

const REFERENCE = /\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(:?[-+?])?)/;

const concatenated = (parts: Text[]): Text => joined(parts.map((part) => [part]))[0] as Text;

/** Where the brace that is open at the start of a text closes. */
function closingBrace(text: string): number {
  let depth = 1;
  for (const { 0: brace, index } of text.matchAll(/\$\{|\}/g)) {
    depth += brace === "}" ? -1 : 1;
    if (depth === 0) return index;
  }
  return text.length;
}

/** Fills in `$NAME`, `${NAME}` and `${NAME:-default}`, as Compose, Dockerfiles and `envsubst` do. What is unset is a hole. */
export class Variables {
  private readonly filled = new Map<string, Text | undefined>();

  /** The values may name each other. */
  constructor(private readonly written: ReadonlyMap<string, string> = new Map()) {}

  get(name: string): Text | undefined {
    if (!this.filled.has(name)) {
      const written = this.written.get(name);
      // A variable that names itself finds itself unset.
      this.filled.set(name, undefined);
      if (written !== undefined) this.filled.set(name, this.fill(written));
    }
    return this.filled.get(name);
  }

  fill(text: string): Text {
    const parts: Text[] = [];
    let rest = text;
    for (let found = REFERENCE.exec(rest); found; found = REFERENCE.exec(rest)) {
      const [whole, bare, braced, operator] = found;
      parts.push(plain(rest.slice(0, found.index)));
      rest = rest.slice(found.index + whole.length);
      const end = braced ? closingBrace(rest) : -1;
      const name = bare ?? braced;
      parts.push(name ? this.substitute(name, operator, rest.slice(0, Math.max(end, 0))) : plain("$"));
      rest = rest.slice(end + 1);
    }
    const all = concatenated([...parts, plain(rest)]);
    return parts.length > 0 && LENGTH.isPassedBy(all.value.length) ? plain(HOLE) : all;
  }

  private substitute(name: string, operator = "", operand: string): Text {
    const value = this.get(name);
    const given = operator.startsWith(":") && value?.value === "" ? undefined : value;
    if (operator.endsWith("+")) return given ? this.fill(operand) : plain("");
    if (given) return given;
    return operator.endsWith("-") ? doubted(this.fill(operand), "default-value") : plain(HOLE);
  }
}

/** The lines of a `.env` file, with their variables left as they are written. */
export function readEnvFile(file: string, reader: DocumentReader): { name: string; written: string; at: Place }[] {
  const text = reader.text(file);
  const lines = new Map(
    text.split("\n").map((line, at) => [/([\w.-]+)\s*=/.exec(line.split("#")[0] ?? "")?.[1], at + 1]),
  );
  return Object.entries(parseEnv(text)).map(([name, written = ""]) => ({
    name,
    written,
    at: { file, line: lines.get(name) ?? 1 },
  }));
}

export const variablesIn = (file: string, reader: DocumentReader): Variables =>
  new Variables(new Map(readEnvFile(file, reader).map(({ name, written }) => [name, written])));
