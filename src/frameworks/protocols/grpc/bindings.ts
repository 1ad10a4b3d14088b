import { asRecord, asText, dig } from "../../../model/data.ts";
import { singularize } from "../../names.ts";
import type { HttpBinding } from "../detections.ts";

// https://github.com/googleapis/googleapis/blob/master/google/api/http.proto

const VERBS = ["get", "put", "post", "delete", "patch"];
const VARIABLE = /\{([\w.]+)(?:=([^}]*))?\}/g;

/** A variable may span segments: `{name=shelves/*}` is `shelves/{shelf}`, each wildcard named after its collection. */
function spelledOut(field: string, pattern = "*"): string {
  const segments = pattern.split("/");
  return segments
    .map((segment, at) => {
      const collection = segments[at - 1] ?? "";
      if (!/^\*\*?$/.test(segment)) return segment;
      return `{${/^\w+$/.test(collection) ? singularize(collection) : field.replace(/^.*\./, "")}}`;
    })
    .join("/");
}

function bindingOf(method: string | undefined, template: string | undefined): HttpBinding[] {
  if (!method || !template?.startsWith("/")) return [];
  const path = template
    .replace(VARIABLE, (_, field: string, pattern?: string) => spelledOut(field, pattern))
    .replace(/(?<=\/)\*\*?(?=$|[/:])/g, "{*}");
  const documentedAs = template.replace(VARIABLE, "{$1}");
  return [{ method: method === "*" ? "ANY" : method.toUpperCase(), path, documentedAs }];
}

/** The routes that a `google.api.http` option gives. */
export function bindingsOf(rule: unknown): HttpBinding[] {
  const { custom, additional_bindings: additional = [], ...own } = asRecord(rule);
  return [
    ...VERBS.flatMap((verb) => bindingOf(verb, asText(own[verb]))),
    ...bindingOf(asText(dig(custom, "kind")), asText(dig(custom, "path"))),
    ...[additional].flat().flatMap(bindingsOf),
  ];
}
