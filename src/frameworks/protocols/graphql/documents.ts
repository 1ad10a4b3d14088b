import {
  type ASTNode,
  type DocumentNode,
  type FieldDefinitionNode,
  type InputValueDefinitionNode,
  Kind,
  type NameNode,
  parse,
  print,
  type SelectionSetNode,
  type TypeNode,
} from "graphql";
import { unique } from "../../../model/collections.ts";
import type { Place } from "../../../model/services.ts";
import type { Actor, Detection, Node } from "../../detections.ts";
import { firstSentence } from "../names.ts";
import { type Root, rootField, rootNamed } from "./operations.ts";

// https://spec.graphql.org/October2021/

/** A document, or else the line where reading failed. */
export function parsed(text: string): DocumentNode | number {
  try {
    return parse(text, { allowLegacyFragmentVariables: true });
  } catch (error) {
    return (error as { locations?: { line: number }[] }).locations?.[0]?.line ?? 1;
  }
}

const placeOf = ({ loc }: ASTNode, start: Place): Place => ({
  file: start.file,
  line: start.line + (loc?.startToken.line ?? 1) - 1,
});

const namedType = (type: TypeNode): string => (type.kind === Kind.NAMED_TYPE ? type.name.value : namedType(type.type));

const messageType = (
  name: NameNode,
  fields: readonly (FieldDefinitionNode | InputValueDefinitionNode)[],
  start: Place,
): Detection => ({
  is: "message-type",
  protocol: "graphql",
  name: name.value,
  fields: fields.map((field) => ({ name: field.name.value, type: print(field.type) })),
  ifUsed: true,
  at: placeOf(name, start),
});

/** The root fields and the types of a schema. `start` is where its text begins. */
export function declaredIn({ definitions }: DocumentNode, start: Place): Detection[] {
  const chosen = definitions.flatMap((each) => ("operationTypes" in each ? (each.operationTypes ?? []) : []));
  const rootOf = (type: string): Root | undefined =>
    chosen.length > 0 ? chosen.find((each) => each.type.name.value === type)?.operation : rootNamed(type);
  return definitions.flatMap((each): Detection[] => {
    if (each.kind === Kind.INPUT_OBJECT_TYPE_DEFINITION) return [messageType(each.name, each.fields ?? [], start)];
    if (each.kind !== Kind.OBJECT_TYPE_DEFINITION && each.kind !== Kind.OBJECT_TYPE_EXTENSION) return [];
    const { name, fields = [] } = each;
    // A type with an id is an entity, such as a customer's Subscription, and not a root type.
    const root = fields.some((field) => field.name.value === "id") ? undefined : rootOf(name.value);
    if (!root) return each.kind === Kind.OBJECT_TYPE_DEFINITION ? [messageType(name, fields, start)] : [];
    // A field such as `_empty` only stands there because a type must have one.
    return fields
      .filter((field) => !field.name.value.startsWith("_"))
      .map((field) => ({
        is: "declaration",
        ...rootField(root, field.name.value),
        contract: start.file,
        summary: firstSentence(field.description?.value),
        messages: unique([field, ...(field.arguments ?? [])].map(({ type }) => namedType(type))),
        at: placeOf(field.name, start),
      }));
  });
}

/** The fields that a server is asked for: by their names and not their aliases, through fragments, less the client's own. */
function fieldsOf(top: SelectionSetNode, fragments: Map<string, SelectionSetNode>): string[] {
  const [sets, fields] = [new Set([top]), new Set<string>()];
  for (const { selections } of sets)
    for (const each of selections) {
      if (each.directives?.some(({ name }) => name.value === "client" || name.value === "rest")) continue;
      if (each.kind === Kind.FIELD) fields.add(each.name.value);
      else sets.add(each.kind === Kind.INLINE_FRAGMENT ? each.selectionSet : (fragments.get(each.name.value) ?? top));
    }
  return [...fields].filter((name) => !name.startsWith("_"));
}

/** A client's operations. A fragment on the query type stands for one too, since the query that spreads it may be elsewhere. */
export function operationsIn({ definitions }: DocumentNode, start: Place, node: Node, holder?: Actor): Detection[] {
  const fragments = new Map(
    definitions.flatMap((each) =>
      each.kind === Kind.FRAGMENT_DEFINITION ? [[each.name.value, each.selectionSet]] : [],
    ),
  );
  const hasOperation = definitions.some(({ kind }) => kind === Kind.OPERATION_DEFINITION);
  return definitions.flatMap((each): Detection[] => {
    if (each.kind !== Kind.OPERATION_DEFINITION && each.kind !== Kind.FRAGMENT_DEFINITION) return [];
    const isOperation = each.kind === Kind.OPERATION_DEFINITION;
    if (!isOperation && (hasOperation || rootNamed(each.typeCondition.name.value) !== "query")) return [];
    const root = isOperation ? each.operation : "query";
    const asks = fieldsOf(each.selectionSet, fragments).map((field) => rootField(root, field));
    return [
      { is: "graphql-operation", node, name: each.name?.value, root, asks, by: holder, at: placeOf(each, start) },
    ];
  });
}
