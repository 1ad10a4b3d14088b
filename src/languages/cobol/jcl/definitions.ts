import type { BindingContext, BindingSource, Bound } from "../../contract/binder.ts";
import type { Facts, Offer } from "../../contract/facts.ts";
import { FactsBuilder } from "../../shared/facts-builder.ts";
import { Fingerprint } from "../../shared/fingerprint.ts";
import { keepCodeOf } from "../../shared/source-code.ts";
import { programsNamed } from "../binding/targets.ts";
import { fileOffer, transactionOffer } from "../offers.ts";
import type { LinePiece } from "../text/lines.ts";

// The `DEFINE` commands of CICS' utility DFHCSDUP, in a file of their own or in a job's data.

export interface ResourceDefinition {
  kind: string;
  name: string;
  line: number;
  attributes: Map<string, LinePiece>;
}

const COMMAND = /^\s*(DEF(?:INE)?|ADD|ALTER|APPEND|COPY|DELETE|LIST|REMOVE|UPGRADE)(?:\s|$)/i;

export function definitionsIn(lines: LinePiece[]): ResourceDefinition[] {
  const definitions: ResourceDefinition[] = [];
  let [current, isDefining]: [ResourceDefinition | undefined, boolean] = [undefined, false];
  for (const { text, line } of lines) {
    const command = COMMAND.exec(text)?.[1];
    if (command) [current, isDefining] = [undefined, /^DEF/i.test(command)];
    if (!isDefining || text.startsWith("*")) continue;
    for (const { 0: whole, 1: keyword = "", 2: value = "", index } of text.matchAll(
      /\b([A-Z]{1,20})\(([^()]{0,200})\)/gi,
    )) {
      if (current)
        current.attributes.set(keyword.toUpperCase(), {
          text: value.trim(),
          line,
          column: index + whole.length - value.trimStart().length - 1,
        });
      else {
        current = { kind: keyword.toUpperCase(), name: value.trim().toUpperCase(), line, attributes: new Map() };
        definitions.push(current);
      }
    }
  }
  return definitions;
}

const isTransaction = ({ kind }: ResourceDefinition): boolean => kind.length >= 4 && "TRANSACTION".startsWith(kind);

export const offersOf = (definitions: ResourceDefinition[]): Offer[] =>
  definitions.flatMap((definition): Offer | [] => {
    const { kind, name, attributes } = definition;
    const [program, dataSet] = [attributes.get("PROGRAM") ?? attributes.get("PROG"), attributes.get("DSNAME")];
    if (isTransaction(definition) && program)
      return { name: transactionOffer(name), detail: [program.text.toUpperCase()] };
    return kind === "FILE" && dataSet ? { name: fileOffer(name), detail: [dataSet.text.toUpperCase()] } : [];
  });

/** Makes the program of each transaction an entry point. */
export function addTransactions(
  definitions: ResourceDefinition[],
  source: BindingSource,
  context: BindingContext,
  bound: Bound,
): void {
  const from = { id: source.path, file: source.path };
  for (const { name, attributes } of definitions.filter(isTransaction)) {
    const program = attributes.get("PROGRAM") ?? attributes.get("PROG");
    if (!program) continue;
    const { text, line, column } = program;
    const at = { file: source.path, line };
    for (const { to, rule } of programsNamed(source, context, text.toUpperCase())) {
      bound.uses.push({ kind: "reference", from, line, column, name: text, to, rule });
      if (!("id" in to)) continue;
      bound.statements.push({ kind: "transaction", text: name, by: to, at });
      bound.entries.push({ target: to, kind: "app", reason: `runs the CICS transaction ${name}`, seenAt: at });
    }
  }
}

const definitionsOf = (text: string): ResourceDefinition[] =>
  definitionsIn(text.split("\n").map((each, at) => ({ text: each, line: at + 1, column: 0 })));

export async function extractDefinitions(text: string): Promise<Facts> {
  const out = new FactsBuilder(text);
  const definitions = definitionsOf(text);
  const hash = new Fingerprint();
  for (const { kind, name, attributes } of definitions)
    hash.add(JSON.stringify([kind, name, [...attributes].map(([key, value]) => [key, value.text])]));
  Object.assign(out.facts, { offers: offersOf(definitions), isWhole: true, codeHash: hash.digest() });
  if (definitions.length === 0 && text.trim())
    out.facts.problems.push({ line: 1, message: "It defines no CICS resource." });
  const [count, first] = [definitions.length, definitions.find(isTransaction)];
  if (count > 1)
    out.facts.doc = `Defines ${count} CICS resources${first ? `, such as the transaction ${first.name}` : ""}.`;
  const heads = new Map(definitions.map(({ kind, name, line }) => [line, `DEFINE ${kind}(${name}) …`]));
  keepCodeOf(out.facts, {
    withoutValues: () =>
      text
        .split("\n")
        .map((_, at) => heads.get(at + 1) ?? "")
        .join("\n"),
  });
  return out.finish();
}

export function bindDefinitions(source: BindingSource, context: BindingContext): Bound {
  const bound: Bound = { uses: [], copied: [], statements: [], entries: [] };
  addTransactions(definitionsOf(source.text()), source, context, bound);
  return bound;
}
