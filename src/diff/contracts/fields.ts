import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { groupBy } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import { looseName } from "../../model/operations.ts";
import type { Entity, MessageField } from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";
import { codeAround, entitiesOf, graphWith, pairBy, placeOf, usersOfSymbols } from "./entities.ts";
import { membersWithInherited } from "./members.ts";

/** A field of a document's message, or of a class that stands for a schema. */
type Field = MessageField & { symbol?: SymbolRecord };

const isHeld = (graph: Graph, { id }: Entity): boolean =>
  indexed(graph)
    .relationsTo(id)
    .some(({ kind }) => kind === "has-schema");

/** The classes that endpoints take and give, and those that their fields hold. Other models are no contract. */
const servedClasses = perGraph((graph) => {
  const { edgesFrom } = indexed(graph);
  const schemas = entitiesOf(graph, "schema");
  const classOf = (schema: Entity): string[] => codeAround(graph, schema, "implements");
  const models = new Set(schemas.flatMap(classOf));
  const served = new Set(schemas.filter((schema) => isHeld(graph, schema)).flatMap(classOf));
  for (const id of served)
    for (const field of membersWithInherited(graph, id))
      if (field.stored) for (const { to } of edgesFrom(field.id)) if (models.has(to)) served.add(to);
  return served;
});

function fieldsOf(graph: Graph, schema: Entity): Field[] | undefined {
  const [model] = codeAround(graph, schema, "implements");
  if (model === undefined) return schema.fields;
  if (!servedClasses(graph).has(model)) return undefined;
  return membersWithInherited(graph, model)
    .filter(({ stored, name }) => stored && !/^(_|model_config$)/.test(name))
    .map((symbol) => ({ name: symbol.name, type: symbol.signature, symbol }));
}

const ownName = (name: string): string => looseName(name.slice(name.lastIndexOf(".") + 1));

/** The members of generated types, by their type's name and their own, however a generator spells an accessor. */
const generatedMembers = perGraph((graph) => {
  const { symbolsIn, symbol } = indexed(graph);
  const members = graph.files.flatMap(({ path, generated }) => (generated ? symbolsIn(path) : []));
  return groupBy(
    members,
    ({ parent, name }) =>
      `${ownName(symbol(parent)?.name.replace(/^.*[a-z]_(?=[A-Z])/, "") ?? "")}.${looseName(name.replace(/^([gs]et|Get)(?=[A-Z_])/, ""))}`,
  );
});

function usersOf(graph: Graph, schema: Entity, { name, symbol }: Field): string[] {
  const symbols = symbol ? [symbol] : generatedMembers(graph).get(`${ownName(schema.name)}.${looseName(name)}`);
  return usersOfSymbols(graph, symbols?.map(({ id }) => id) ?? []);
}

function differenceOf(old: Field, now: Field): Partial<ContractChange> | undefined {
  if (old.number !== now.number) return { detail: `its number was ${old.number}, and is now ${now.number}` };
  const isRetyped =
    old.symbol && now.symbol ? old.symbol.signatureHash !== now.symbol.signatureHash : !old.symbol && !now.symbol;
  // In code, two spellings may allow the same values.
  if (isRetyped && old.type !== now.type)
    return { detail: `was ${quote(old.type)}, now ${quote(now.type)}`, possible: now.symbol && true };
  return now.required && !old.required ? NOW_REQUIRED : undefined;
}

/** The graph does not say whether a schema is sent or only received, and only a sender can leave a field out. */
const NOW_REQUIRED = { breaking: true, possible: true, detail: "it is required, so a request without it fails" };

/** Drops the changes to generated copies of a message, such as its OpenAPI schema, since they repeat its own. */
function withoutGeneratedCopies(changes: ContractChange[]): ContractChange[] {
  const keyOf = ({ name, change }: ContractChange): string => `${change} ${looseName(name).split(".").slice(-2)}`;
  const hasPackage = ({ name }: ContractChange): boolean => name.split(".").length > 2;
  const ofMessages = new Set(changes.filter(hasPackage).map(keyOf));
  return changes.filter((each) => hasPackage(each) || !ofMessages.has(keyOf(each)));
}

export function fieldChanges(comparison: Comparison): ContractChange[] {
  const { base, head } = comparison;
  const schemas = pairBy(
    entitiesOf(base.graph, "schema"),
    entitiesOf(head.graph, "schema"),
    ({ id }) => id,
    ({ name }) => name,
  );
  const of = (schema: Entity, field: Field, change: ContractChange["change"]): ContractChange => {
    const { file, line } = field.symbol ?? placeOf(schema);
    const users = usersOf(graphWith(comparison, change), schema, field);
    return {
      kind: "field",
      name: `${schema.name}.${field.name}`,
      change,
      breaking: change !== "added",
      file,
      line,
      users,
    };
  };
  const ofKept = schemas.kept.flatMap(([before, after]) => {
    const [olds, news] = [fieldsOf(base.graph, before), fieldsOf(head.graph, after)];
    if (!olds || !news) return [];
    const { removed, added, kept } = pairBy(olds, news, ({ name }) => name);
    const successors = new Map(added.map(({ number, name }) => [number, `${after.name}.${name}`]));
    return [
      ...removed.map((old) => ({
        ...of(before, old, "removed"),
        renamedTo: old.number === undefined ? undefined : successors.get(old.number),
      })),
      ...added.map((now) => ({ ...of(after, now, "added"), ...(now.required && NOW_REQUIRED) })),
      ...kept.flatMap(([old, now]) => {
        const difference = differenceOf(old, now);
        return difference ? { ...of(after, now, "changed"), ...difference } : [];
      }),
    ];
  });
  // Where an endpoint or a field held the message, the change to that one already reports it.
  const ofRemoved = schemas.removed
    .filter((schema) => !isHeld(base.graph, schema))
    .flatMap((schema) => (schema.fields ?? []).map((field) => of(schema, field, "removed")));
  return withoutGeneratedCopies([...ofKept, ...ofRemoved]);
}
