import { append, groupBy, unique } from "../../../model/collections.ts";
import type { LinkedProgram } from "../../../model/linked.ts";
import type { Signature } from "../../../model/operations.ts";
import { looseName } from "../../../model/operations.ts";
import { documentsOf } from "../../readers/document.ts";
import { perProgram } from "../../rules/shared/memos.ts";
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

export interface Catalogue {
  contracts: Map<string, Contract>;
  /** By the loose form of the name without its package. */
  services: Map<string, KnownService[]>;
  /** By the loose form of a method's name. */
  servicesWith: Map<string, KnownService[]>;
  /** The full names of messages and enums. */
  types: Set<string>;
}

export const isProto = (path: string): boolean => path.endsWith(".proto");

export const catalogueOf = perProgram((program): Catalogue => {
  const { tree } = program;
  const contracts = new Map(
    tree.paths.flatMap((path) => {
      if (!isProto(path) && !MAY_BE_STUB.test(path)) return [];
      const contract = isProto(path) ? readProto(path, documentsOf(program)) : readStub(path, tree);
      return contract ? [[path, contract] as const] : [];
    }),
  );
  const copies = [...contracts].flatMap(([file, { services }]) => services.map((service) => ({ ...service, file })));
  const known = [...groupBy(copies, ({ fullName }) => fullName)].map(([fullName, same]) => ({
    fullName,
    methods: unique(same.flatMap(({ methods }) => methods.map(({ name }) => name))),
    files: same.map(({ file }) => file),
  }));
  const servicesWith = new Map<string, KnownService[]>();
  for (const service of known) for (const method of service.methods) append(servicesWith, looseName(method), service);
  return {
    contracts,
    services: groupBy(known, ({ fullName }) => looseName(simpleName(fullName))),
    servicesWith,
    types: new Set(
      [...contracts.values()].flatMap(({ messages, enums }) => [...messages.map(({ name }) => name), ...enums]),
    ),
  };
});

export const hasServices = (program: LinkedProgram): boolean => catalogueOf(program).services.size > 0;

/** The method that a generator would spell so. */
export const methodNamed = ({ methods }: KnownService, spelling: string): string | undefined =>
  methods.includes(spelling) ? spelling : methods.find((method) => looseName(method) === looseName(spelling));

export const rpc = ({ fullName }: { fullName: string }, method: string): Signature => ({
  protocol: "grpc",
  operation: { method: "RPC", target: `${fullName}/${method}` },
});
