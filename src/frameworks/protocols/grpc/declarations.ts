import type { LinkedProgram } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import type { Document, Framework } from "../../rule.ts";
import { contractIn, hasServices, isProto, rpc, typeNamesOf } from "./catalogue.ts";
import { servicesNamed } from "./spellings.ts";
import { isStub, MAY_BE_STUB } from "./stubs.ts";

/** Contracts that projects copy in order to import them. */
const FOREIGN_PACKAGE =
  /^(google|grpc|envoy|xds|opentelemetry\.proto|buf\.validate|validate|gogoproto|gnostic|openapi)\./;
const FOREIGN_FOLDER = /(^|\/)third[-_]?party\//;

/** A type's name is looked for from the innermost scope outwards, unless it starts with a dot. */
function fullTypeName(written: string, scope: string, types: Set<string>): string {
  if (written.startsWith(".")) return written.slice(1);
  const parts = scope.split(".");
  const candidates = parts.map((_, dropped) => [...parts.slice(0, parts.length - dropped), written].join("."));
  return candidates.find((name) => types.has(name)) ?? written;
}

function declaredIn({ path }: Document, program: LinkedProgram): Detection[] {
  const types = typeNamesOf(program);
  const { services = [], messages = [] } = contractIn(program, path) ?? {};
  const isForeign = (name: string): boolean => FOREIGN_PACKAGE.test(name) || FOREIGN_FOLDER.test(path);
  const methods = services.flatMap((service) =>
    service.methods.map(
      ({ name, at, summary, bindings, types: written }): Detection => ({
        is: "declaration",
        ...rpc(service, name),
        contract: service.fullName,
        summary,
        bindings,
        messages: written.map((each) => fullTypeName(each, service.fullName, types)),
        generated: !isProto(path),
        foreign: isForeign(service.fullName),
        at,
      }),
    ),
  );
  const schemas = messages.map(
    (message): Detection => ({
      is: "message-type",
      protocol: "grpc",
      ...message,
      fields: message.fields.map((field) => ({
        ...field,
        type: field.type.replace(/[\w.]+(?=>?$)/, (written) => fullTypeName(written, message.name, types)),
      })),
      ifUsed: isForeign(message.name),
    }),
  );
  return [...methods, ...schemas];
}

/** Only files with a server's name are opened, since a repository may hold thousands in these languages. */
const MAY_BE_UNREAD_SERVER =
  /(server|service|main|impl|rpc|handler|app)[^/]*(?<!\.pb|\.pbgrpc|\.grpc|test)\.(cc|cpp|cxx|h|hpp|scala|swift|dart|ex)$/i;

/** How a class says that it serves: in C++; in Dart and Swift; in Scala; and in Elixir. */
const SERVER_MARKS = [
  /public\s+(?<scope>[\w:]*?)(?<name>\w+)::(?:Callback|Async)?Service\b/,
  /\b(?:class|object|struct|actor)\b[^{;]*?[\s.:_](?<name>[A-Za-z\d]+?)(?:Base|(?:Async)?Provider|\.(?:Simple)?ServiceProtocol)\b/,
  /\bextends\s+(?<scope>[\w.]*?)(?<name>\w+)Grpc\.\k<name>\b/,
  /\buse GRPC\.Server,\s*service:\s*(?<scope>[\w.]*?)(?<name>\w+)\.Service\b/,
].map((pattern) => new RegExp(pattern, "g"));

/** Where no parser reads a language, its text can still show which service's code has the server. */
function servedIn({ path, text }: Document, program: LinkedProgram): Detection[] {
  if (isStub(program.tree, path)) return [];
  const code = text.replace(/\/\*[\s\S]*?\*\/|\/\/.*|^\s*#.*/gm, (comment) => comment.replace(/.+/g, ""));
  return SERVER_MARKS.flatMap((pattern) => [...code.matchAll(pattern)]).flatMap(({ groups = {}, index }) => {
    const { services, fallbacks } = servicesNamed(program, groups.name ?? "", { text: groups.scope ?? "" });
    const at = { file: path, line: code.slice(0, index).split("\n").length };
    return services.flatMap((service) =>
      service.methods.map(
        (method): Detection => ({
          is: "implementation",
          ...rpc(service, method),
          handlers: [],
          ifDeclared: true,
          unregistered: true,
          fallbacks: [...fallbacks, "unread-language"],
          at,
        }),
      ),
    );
  });
}

export const protobufContracts: Framework[] = [
  {
    id: "protobuf",
    label: "Protocol Buffers",
    docs: "https://protobuf.dev/programming-guides/proto3/",
    rules: [{ id: "contract", document: /\.proto$/, emit: declaredIn }],
  },
  {
    id: "grpc",
    label: "gRPC",
    docs: "https://grpc.io/docs/languages/",
    isPresent: hasServices,
    rules: [
      { id: "stub", document: MAY_BE_STUB, emit: declaredIn },
      { id: "unread-server", document: MAY_BE_UNREAD_SERVER, emit: servedIn },
    ],
  },
];
