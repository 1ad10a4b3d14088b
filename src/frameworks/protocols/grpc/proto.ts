import type protobuf from "protobufjs";
import type { DocumentReader } from "../../../model/documents.ts";
import type { MessageField, Place } from "../../../model/services.ts";
import { firstSentence } from "../names.ts";
import { bindingsOf } from "./bindings.ts";
import type { Contract } from "./contract.ts";

let parser: typeof protobuf;

/** It must run before a file is read. Most repositories have none, and are spared the parser's start. */
export async function loadProtoParser(): Promise<void> {
  parser ??= (await import("protobufjs")).default;
}

const DECLARES = /^(message|service|rpc|enum)$/;

/** The parser keeps no positions, so its tokens are read once more for the line of each name, as `Outer.Inner`. */
function linesOf(text: string): Map<string, number> {
  const [tokens, lines] = [parser.tokenize(text, false), new Map<string, number>()];
  const open: (string | undefined)[] = [];
  let [before, declared] = ["", undefined as string | undefined];
  for (let token = tokens.next(); token !== null; token = tokens.next()) {
    if (DECLARES.test(before) && /^\w+$/.test(token) && declared === undefined) {
      declared = token;
      const name = [...open.filter(Boolean), token].join(".");
      if (!lines.has(name)) lines.set(name, tokens.line);
    } else if (token === "{") open.push(declared);
    else if (token === "}") open.pop();
    if (/^[{};]$/.test(token)) declared = undefined;
    before = token;
  }
  return lines;
}

function fieldOf(field: protobuf.Field): MessageField {
  const { name, id: number, type } = field;
  if (field instanceof parser.MapField) return { name, number, type: `map<${field.keyType}, ${type}>` };
  return { name, number, type: field.repeated ? `repeated ${type}` : type };
}

function contractOf(file: string, text: string): Contract {
  const { root, package: home } = parser.parse(text, { keepCase: true, alternateCommentMode: true });
  const lines = linesOf(text);
  const nameOf = ({ fullName }: protobuf.ReflectionObject): string => fullName.slice(1);
  const at = (name: string): Place => ({ file, line: lines.get(home ? name.slice(home.length + 1) : name) ?? 1 });
  const contract: Contract = { services: [], messages: [], enums: [] };
  const waiting: protobuf.ReflectionObject[] = [root];
  for (const each of waiting) {
    const name = nameOf(each);
    if (each instanceof parser.Namespace) waiting.push(...each.nestedArray);
    if (each instanceof parser.Enum) contract.enums.push(name);
    if (each instanceof parser.Type) {
      const fields = each.fieldsArray.map(fieldOf);
      contract.messages.push({ name, fields, summary: firstSentence(each.comment), at: at(name) });
    }
    if (each instanceof parser.Service) {
      const methods = each.methodsArray.map((method) => ({
        name: method.name,
        at: at(nameOf(method)),
        summary: firstSentence(method.comment),
        types: [method.requestType, method.responseType],
        bindings: (method.parsedOptions ?? []).flatMap((option) => bindingsOf(option["(google.api.http)"])),
      }));
      contract.services.push({ fullName: name, methods });
    }
  }
  return contract;
}

/** A file that cannot be read gives a warning that quotes none of it. */
export function readProto(file: string, reader: DocumentReader): Contract | undefined {
  try {
    return contractOf(file, reader.text(file));
  } catch (error) {
    const line = /line (\d+)\)$/.exec(error instanceof Error ? error.message : "")?.[1];
    reader.warn(file, "It cannot be read as Protocol Buffers", line === undefined ? undefined : Number(line));
    return undefined;
  }
}
