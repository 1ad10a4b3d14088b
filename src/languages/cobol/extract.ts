import { flagsOf } from "../../model/behaviour.ts";
import { by } from "../../model/collections.ts";
import type { SymbolKind } from "../../model/graph.ts";
import type { Behaviour } from "../../model/marks.ts";
import type { Facts, Import, Offer, SymbolListing } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { Fingerprint } from "../shared/fingerprint.ts";
import { keepCodeOf } from "../shared/source-code.ts";
import { oneLine } from "../shared/text.ts";
import { commentAbove, commentsBetween } from "./comments.ts";
import { idiomMarks } from "./idioms.ts";
import { functionOffer, OPTIONAL, programOffer } from "./offers.ts";
import { levelOf } from "./syntax/data.ts";
import { nameKey, parse } from "./syntax/parser.ts";
import type { CobolProcedure, CobolProgram, DataItem, ProgramParameter, TokenRange } from "./syntax/tree.ts";
import { type Copy, expand } from "./text/copying.ts";
import { lex, spelt, type Token, textOf } from "./text/tokens.ts";
import { COPY, copyForm } from "./workspace.ts";

const MOST_PROBLEMS = 10;
const NO_OWNER = -1;

const keyOf = (token: Token): string => token.word || token.written;

function hashOf(parts: string[]): string {
  const hash = new Fingerprint();
  for (const part of parts) hash.add(part);
  return hash.digest();
}

function behaviourOf({ effects, assignments, abends }: CobolProcedure): Behaviour | undefined {
  const raises = new Map(abends.toReversed().map((code) => [textOf(code), code.line]));
  return effects.size === 0
    ? undefined
    : {
        flags: flagsOf(effects),
        assignments,
        raises:
          raises.size > 0
            ? [...raises].map(([name, line]) => ({ name, line })).sort(by(({ line }) => line))
            : undefined,
      };
}

const detailOf = (parameters: ProgramParameter[]): string[] =>
  parameters.map(({ name, optional }) => name.word + (optional ? OPTIONAL : ""));

/** Lists the programs, procedures and data items that a file's own text declares. */
class Lister {
  readonly offers: Offer[] = [];
  /** For each token, the declaration whose body it is part of. */
  private readonly owners: Int32Array;
  private readonly inSignature = new Set<Token>();

  constructor(
    private readonly out: FactsBuilder,
    private readonly tokens: Token[],
    private readonly comments: ReadonlyMap<number, string>,
  ) {
    this.owners = new Int32Array(tokens.length).fill(NO_OWNER);
  }

  private list(
    kind: SymbolKind,
    name: Token,
    { start, end }: TokenRange,
    listing: Pick<SymbolListing, "signature" | "signatureHash" | "exported"> & Partial<SymbolListing>,
  ): number {
    const { line, column } = name;
    const [startLine = line, endLine = line] = [this.tokens[start]?.line, this.tokens[end - 1]?.line];
    const place = { line, column, startLine: Math.min(line, startLine), endLine: Math.max(line, endLine) };
    const index = this.out.declare({ name: nameKey(name), kind, listing: { ...place, bodyHash: "", ...listing } });
    this.owners.fill(index, start, end);
    this.inSignature.add(name);
    return index;
  }

  private docOf(name: Token, { start }: TokenRange): string | undefined {
    return commentAbove(this.comments, this.tokens[start]?.line ?? 1, this.tokens[start - 1]?.line ?? 0, name.word);
  }

  program(program: CobolProgram): void {
    const { name, parameters, procedures, items, isFunction } = program;
    const own = name && this.named(program, name);
    const indexes = new Map<DataItem | CobolProcedure | undefined, number | undefined>([[undefined, own]]);
    for (const item of items) indexes.set(item, this.item(item, indexes.get(item.parent), !name));
    for (const procedure of procedures.slice(1)) {
      const { kind, name: header, section } = procedure as CobolProcedure & { name: Token };
      const body = this.tokens.slice(procedure.start + 1, Math.min(procedure.end, procedure.start + 6));
      const onlyExits =
        kind === "paragraph" &&
        /^\. EXIT( \.)*$/.test(body.flatMap(({ kind, word }) => (kind === "copy" ? [] : word || "?")).join(" "));
      const listing = {
        parent: indexes.get(section),
        signature: kind === "section" ? `${header.written} SECTION` : header.written + (onlyExits ? ". EXIT." : ""),
        signatureHash: hashOf([kind]),
        exported: !name,
        doc: this.docOf(header, procedure),
        behaviour: behaviourOf(procedure),
      };
      indexes.set(procedure, this.list(kind, header, procedure, listing));
    }
    if (!name || program.parent) return;
    // A function is still called by its own name, which the caller's `REPOSITORY` paragraph maps to the other.
    const calledAs = (!isFunction && program.externalName) || name;
    for (const each of [{ name: calledAs, parameters }, ...program.entries]) {
      const offer = isFunction ? functionOffer : programOffer;
      this.offers.push({ name: offer(nameKey(each.name)), declaration: own, detail: detailOf(each.parameters) });
    }
  }

  private named(program: CobolProgram, name: Token): number {
    const { parameters, start, isFunction, procedures } = program;
    const using = parameters.map((each) => (each.optional ? "OPTIONAL " : "") + each.name.written);
    const head = `${isFunction ? "FUNCTION" : "PROGRAM"}-ID. ${name.written}`;
    const { tokens } = this;
    let headingEnd = start + 2;
    while (headingEnd < program.end && !/^(DATA|PROCEDURE|SELECT)$/.test(tokens[headingEnd]?.word ?? "")) headingEnd++;
    const [first = 0, last = name.line] = [tokens[start - 1]?.line, tokens[headingEnd]?.line];
    return this.list("program", name, program, {
      signature: oneLine(using.length > 0 ? `${head} USING ${using.join(", ")}` : head),
      signatureHash: hashOf(detailOf(parameters)),
      exported: !program.parent,
      doc: commentsBetween(this.comments, first + 1, last, nameKey(name)),
      behaviour: behaviourOf(procedures[0]),
    });
  }

  /** A `FILLER` is part of the group around it. */
  private item(item: DataItem, parent: number | undefined, exported: boolean): number | undefined {
    const { name, start, entryEnd, valueClause: value, level } = item;
    if (!name) return parent;
    const entry = this.tokens.slice(start, entryEnd).filter(({ kind }) => kind !== "period" && kind !== "copy");
    const values = new Set(value ? this.tokens.slice(value.start, value.end) : []);
    const shape = entry.filter((each) => !values.has(each) && each !== name && !/^VALUES?$/.test(each.word));
    for (const token of shape) this.inSignature.add(token);
    const isValue = (token: Token): boolean => values.has(token) || token.kind === "literal";
    const bare = entry.some(isValue) ? spelt(entry, (each) => (isValue(each) ? "…" : each.written)) : undefined;
    return this.list("field", name, item, {
      parent,
      signature: oneLine(spelt(entry)),
      bareSignature: bare && oneLine(bare.replace(/…[ …]*…/g, "…")),
      signatureHash: hashOf(shape.map((each) => each.word || each.written.toUpperCase())),
      exported,
      doc: level === 1 ? this.docOf(name, item) : undefined,
    });
  }

  /** Gives each declaration the hash of its own text, and returns that of the rest. */
  hashBodies(): string {
    const { declarations } = this.out.facts;
    const [rest, hashes] = [new Fingerprint(), declarations.map(() => new Fingerprint())];
    for (const [at, token] of this.tokens.entries())
      if (!this.inSignature.has(token)) (hashes[this.owners[at] as number] ?? rest).add(keyOf(token));
    // The order of a record's fields is its layout.
    for (const { kind, name, listing } of declarations) {
      const parent = listing?.parent ?? NO_OWNER;
      if (kind === "field" && declarations[parent]?.kind === "field") hashes[parent]?.add(name);
    }
    for (const [index, { listing }] of declarations.entries())
      if (listing) listing.bodyHash = hashes[index]?.digest() ?? "";
    return rest.digest();
  }
}

const importOf = ({ name, library, verb, at }: Copy): Import => ({
  specifier: name,
  form: copyForm(library),
  timing: "load",
  line: verb.line,
  span: { line: at.line, column: at.column + Number(at.kind === "literal"), length: name.length },
});

/** The code line for line, with `…` for each literal and number but a level's. */
function withoutValues(tokens: Token[], lineCount: number): string {
  const lines = Array.from({ length: lineCount }, () => "");
  for (const token of tokens) {
    const { line, kind, tight, column, written } = token;
    const before = lines[line - 1] ?? "";
    const isValue = kind === "literal" || (kind === "number" && !(before === "" && levelOf(token)));
    lines[line - 1] = (before ? before + (tight ? "" : " ") : " ".repeat(column)) + (isValue ? "…" : written);
  }
  return lines.join("\n");
}

export async function extractCobol(text: string): Promise<Facts> {
  const lexed = lex(text);
  const { tokens, copies, problems: unclosed, isCut } = expand("", lexed.tokens, () => undefined);
  const { programs, problems, idioms } = parse(tokens);
  const out = new FactsBuilder(text);
  const lister = new Lister(out, tokens, lexed.comments);
  for (const program of programs) lister.program(program);
  const { facts } = out;
  facts.codeHash = lister.hashBodies();
  facts.offers = lister.offers;
  facts.isWhole = programs.some(({ name }) => name);
  facts.importedAs = COPY;
  facts.imports = copies.map(importOf);
  facts.doc = facts.isWhole
    ? facts.declarations.find(({ kind }) => kind === "program")?.listing?.doc
    : commentsBetween(lexed.comments, 1, tokens[0]?.line ?? 1, "");
  const copying = copies.flatMap(({ verb: { line }, replacements }): typeof idioms =>
    replacements.length > 0
      ? [
          ["copybook", line],
          ["copy-replacing", line],
        ]
      : [["copybook", line]],
  );
  facts.idioms = idiomMarks([...idioms, ...copying]);
  facts.problems = [...lexed.problems, ...unclosed, ...problems]
    .sort(by(({ line = 0 }) => line))
    .slice(0, MOST_PROBLEMS);
  if (isCut) facts.problems.push({ line: tokens.at(-1)?.line, message: "Its replacements take too long to make." });
  keepCodeOf(facts, { withoutValues: () => withoutValues(lexed.tokens, out.lines.line(text.length)) });
  return out.finish();
}
