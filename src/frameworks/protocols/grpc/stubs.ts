import { groupBy } from "../../../model/collections.ts";
import type { Tree } from "../../../model/tree.ts";
import type { Contract } from "./contract.ts";

// Generators write a service's full name and its methods' in fixed forms, which is all that is read of a stub here.

/** The names that generators give their files, and the folders of those that give none of their own. */
export const MAY_BE_STUB =
  /(\.pb\.go|\.connect\.go|_grpc\.py|_pb\.[cm]?[jt]s|_connect(web)?\.[jt]s|ClientPb\.ts|Grpc\.(java|cs)|GrpcKt\.kt|_services_pb\.rb|Client\.php|\.tonic\.rs)$|(^|\/)(protos?|protobuf|pb|genproto)\/.*\.([jt]s|rs)$/;

const GENERATOR =
  /^\W*(Code generated|@generated|Generated) by (protoc|protobuf-ts|prost|the (gRPC|protocol buffer))|^\W*(GENERATED CODE -- DO NOT EDIT|This file is @generated|Original file: .*\.proto|Generated (client|server) implementations)|by gRPC proto compiler|gRPC-Web generated client stub/im;

/** A licence or a list of imports may come before the generator's note. */
const HEAD = 4000;

export const isStub = (tree: Tree, path: string): boolean =>
  /(_pb2_grpc\.pyi?|\.pb(\.gw)?\.go|_pb\.(d\.)?[cm]?[jt]s|_services_pb\.rb)$/.test(path) ||
  GENERATOR.test(tree.text(path)?.slice(0, HEAD) ?? "");

/** Each names a service, a method of the service that was named last, or both. */
const MENTIONS = [
  /["']\/(?<service>[\w.]*[A-Z]\w*)\/(?<method>\w+)["']/,
  /@generated from rpc (?<service>[\w.]+)\.(?<method>\w+)/,
  /(?:SERVICE_NAME|__ServiceName|self\.service_name) = ["'](?<service>[\w.]+)["']/,
  /(?:SERVICE_NAME(?:,| \+ '\/' \+)|__ServiceName,)\s*"(?<method>\w+)"/,
  /^\s*rpc :(?<method>\w+),/,
  /(?:new ServiceType\(|fullName: )"(?<service>[\w.]+)"/,
  /\bname: "(?<method>\w+)",\s*(?:requestType:|(?:\w+: (?:true|"\w+"), )*options: )/,
].map((pattern) => new RegExp(pattern, "gm"));

export function readStub(file: string, tree: Tree): Contract | undefined {
  if (!isStub(tree, file)) return undefined;
  const text = tree.text(file) ?? "";
  const mentions = MENTIONS.flatMap((pattern) => [...text.matchAll(pattern)]).sort((a, b) => a.index - b.index);
  let [service, line, offset] = ["", 1, 0];
  const found = mentions.flatMap(({ groups = {}, index, 0: whole }) => {
    for (const end = index + whole.length; offset < end; offset++) if (text[offset] === "\n") line++;
    service = groups.service ?? service;
    return service && groups.method ? { service, name: groups.method, at: { file, line } } : [];
  });
  const services = [...groupBy(found, (each) => each.service)].map(([fullName, own]) => ({
    fullName,
    methods: [...groupBy(own, ({ name }) => name)].flatMap(([name, [first]]) =>
      first ? { name, at: first.at, types: [], bindings: [] } : [],
    ),
  }));
  return { services, messages: [], enums: [] };
}
