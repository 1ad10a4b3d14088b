import { append, groupBy, unique } from "../../../model/collections.ts";
import type { LinkedProgram } from "../../../model/linked.ts";
import type { OperationSignature } from "../../../model/operations.ts";
import { looseName } from "../../../model/operations.ts";
import { documentsOf } from "../../readers/document.ts";
import { perProgram, saved, savedPaths } from "../../rules/shared/memos.ts";
import { type Contract, simpleName } from "./contract.ts";
import { readProto } from "./proto.ts";
import { MAY_BE_STUB, readStub } from "./stubs.ts";

/** A service, as all the copies of its contract have it together. */
export interface KnownService {
  fullName: string;
  methods: string[];
  /** The `.proto` files and stubs that declare it. */
  files: string[];
}

export interface GrpcCatalogue {
  /** By the loose form of the name without its package. */
  services: Map<string, KnownService[]>;
  /** By the loose form of a method's name. */
  servicesWith: Map<string, KnownService[]>;
}

export const isProto = (path: string): boolean => path.endsWith(".proto");

const contractFiles = savedPaths("gRPC files", (path) => isProto(path) || MAY_BE_STUB.test(path));

export const contractIn = saved("gRPC contract", (program, path): Contract | undefined =>
  isProto(path) ? readProto(path, documentsOf(program)) : readStub(path, program.tree),
);

/** The full names of all messages and enums. */
export const typeNamesOf = perProgram((program): Set<string> => {
  const contracts = contractFiles(program).flatMap((path) => contractIn(program, path) ?? []);
  return new Set(contracts.flatMap(({ messages, enums }) => [...messages.map(({ name }) => name), ...enums]));
});

const knownServices = saved("gRPC services", (program): KnownService[] => {
  const copies = contractFiles(program).flatMap(
    (file) => contractIn(program, file)?.services.map((service) => ({ ...service, file })) ?? [],
  );
  return [...groupBy(copies, ({ fullName }) => fullName)].map(([fullName, same]) => ({
    fullName,
    methods: unique(same.flatMap(({ methods }) => methods.map(({ name }) => name))),
    files: same.map(({ file }) => file),
  }));
});

export const catalogueOf = perProgram((program): GrpcCatalogue => {
  const known = knownServices(program);
  const servicesWith = new Map<string, KnownService[]>();
  for (const service of known) for (const method of service.methods) append(servicesWith, looseName(method), service);
  return { services: groupBy(known, ({ fullName }) => looseName(simpleName(fullName))), servicesWith };
});

export const hasServices = (program: LinkedProgram): boolean => catalogueOf(program).services.size > 0;

/** The method that a generator would spell so. */
export const methodNamed = ({ methods }: KnownService, spelling: string): string | undefined =>
  methods.includes(spelling) ? spelling : methods.find((method) => looseName(method) === looseName(spelling));

export const rpc = ({ fullName }: { fullName: string }, method: string): OperationSignature => ({
  protocol: "grpc",
  operation: { method: "RPC", target: `${fullName}/${method}` },
});
