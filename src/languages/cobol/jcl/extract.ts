import type { Facts } from "../../contract/facts.ts";
import { FactsBuilder } from "../../shared/facts-builder.ts";
import { Fingerprint } from "../../shared/fingerprint.ts";
import { keepCodeOf } from "../../shared/source-code.ts";
import { oneLine } from "../../shared/text.ts";
import { commentAbove, commentsBetween } from "../comments.ts";
import { type IdiomPlace, idiomMarks } from "../idioms.ts";
import { JCL_MEMBER } from "../workspace.ts";
import { definitionsIn, offersOf } from "./definitions.ts";
import { inStreamProcedures } from "./expansion.ts";
import { type JclStatement, memberOf, operandsOf, parametersOf, placeOf, readJcl } from "./statements.ts";

const MOST_PROBLEMS = 10;

/** All parameters but those that name what runs are values, and a job's may hold a password. */
function headOf(statement: JclStatement): string {
  const { name, operation } = statement;
  const parameters = parametersOf(operandsOf(statement));
  const [program, member] = [parameters.get("PGM"), memberOf(operation, parameters)];
  return `//${name} ${operation} ${operation === "EXEC" && program ? `PGM=${program}` : (member ?? "…")}`;
}

function idiomsOf(statement: JclStatement): IdiomPlace[] {
  const { operation, line, pieces, data } = statement;
  const parameters = parametersOf(operandsOf(statement));
  const found = {
    "data-definition": operation === "DD" && (parameters.has("DSN") || parameters.has("DSNAME") || data.length > 0),
    generation: operation === "DD" && /\([+-]?\d+\)$/.test(parameters.get("DSN") ?? ""),
    "step-condition": operation === "IF" || (operation === "EXEC" && parameters.has("COND")),
  };
  return Object.entries(found).flatMap(([idiom, holds]): IdiomPlace[] =>
    holds ? [[idiom, line, pieces.at(-1)?.line]] : [],
  );
}

export async function extractJcl(text: string): Promise<Facts> {
  const { statements, comments, problems } = readJcl(text);
  const { procedures, rest } = inStreamProcedures(statements);
  const out = new FactsBuilder(text);
  const { facts } = out;
  const [outer, code, own] = [new Set(rest), new Fingerprint(), new Map<number, Fingerprint>()];
  let step: number | undefined;
  for (const [at, statement] of statements.entries()) {
    const { name, operation, line, endLine, pieces, data } = statement;
    const operands = operandsOf(statement);
    if (operation !== "DD") step = undefined;
    if (operation === "EXEC" && outer.has(statement)) code.add(name);
    if (operation === "EXEC" && name && outer.has(statement)) {
      const signature = oneLine(headOf(statement));
      const doc = commentAbove(comments, line, statements[at - 1]?.endLine ?? 0, name);
      const place = { line, column: 2, startLine: line, endLine };
      step = out.declare({
        name,
        kind: "step",
        listing: { ...place, signature, doc, exported: false, signatureHash: "", bodyHash: "" },
      });
      own.set(step, new Fingerprint());
    }
    const listing = step === undefined ? undefined : out.declarationAt(step).listing;
    if (listing) listing.endLine = endLine;
    const hash = own.get(step ?? -1) ?? code;
    for (const part of [
      listing?.line === line ? "" : name,
      operation,
      operands,
      ...data.map((each) => each.text.trimEnd()),
    ])
      hash.add(part);

    const member = memberOf(operation, parametersOf(operands));
    if (!member || (operation === "EXEC" && procedures.has(member.toUpperCase()))) continue;
    const place = placeOf(pieces, member);
    const span = place && { ...place, length: member.length };
    facts.imports.push({
      specifier: member,
      form: JCL_MEMBER,
      timing: "load",
      line,
      span,
      computed: member.includes("&") || undefined,
    });
  }
  for (const [index, hash] of own) Object.assign(out.declarationAt(index).listing ?? {}, { bodyHash: hash.digest() });

  const job = statements.find(({ operation }) => operation === "JOB");
  const firstStep = statements.find(({ operation }) => operation === "EXEC");
  facts.codeHash = code.digest();
  facts.isWhole = job !== undefined;
  facts.importedAs = job ? undefined : JCL_MEMBER;
  facts.offers = offersOf(statements.flatMap(({ data }) => definitionsIn(data)));
  const heading = commentsBetween(comments, 1, firstStep?.line ?? 1, job?.name ?? "");
  // What stands above the first of several steps is about that step.
  const isOfStep = own.size > 1 && heading === facts.declarations[0]?.listing?.doc;
  facts.doc = isOfStep ? undefined : heading;
  facts.idioms = idiomMarks(statements.flatMap(idiomsOf));
  facts.problems = problems.slice(0, MOST_PROBLEMS);
  const withoutValues = (): string => {
    const heads = new Map(statements.map((each) => [each.line, headOf(each)]));
    return text
      .split("\n")
      .map((_, at) => heads.get(at + 1) ?? "")
      .join("\n");
  };
  keepCodeOf(facts, { withoutValues });
  return out.finish();
}
