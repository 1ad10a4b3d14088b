import { z } from "zod";
import { methodFits, shapeOf, sharedSegments } from "./http.ts";

/** Connect and gRPC-Web carry the same services as gRPC, and count as it. */
export const protocolSchema = z.enum(["http", "grpc", "graphql", "trpc"]);
export type Protocol = z.infer<typeof protocolSchema>;

/**
 * | Protocol | Method | Target |
 * | --- | --- | --- |
 * | `http` | `GET`, `POST` … or `ANY` | a path |
 * | `grpc` | `RPC` | `package.Service/Method` |
 * | `graphql` | `QUERY`, `MUTATION`, `SUBSCRIPTION` | a field of that root type |
 * | `trpc` | `TRPC` | `router.procedure` |
 */
export const operationSchema = z.object({ method: z.string(), target: z.string() });
export type Operation = z.infer<typeof operationSchema>;

/** What an endpoint serves, or a request asks for. */
export interface OperationSignature {
  protocol: Protocol;
  operation: Operation;
}

export const httpSignature = (method: string, path: string): OperationSignature => ({
  protocol: "http",
  operation: { method, target: path },
});

export const operationName = ({ method, target }: Operation): string => `${method} ${target}`;

/** Each language's generator spells a name in its own way, and all of them come to this: `GetCart`, `get_cart`. */
export const looseName = (name: string): string => name.replaceAll("_", "").toLowerCase();

/** Of an endpoint or an unmatched use. A bundle from before there were protocols has only the name, and that is HTTP's. */
export function signatureOf(
  record: Partial<OperationSignature> & ({ name: string } | { text: string }),
): OperationSignature {
  const { protocol, operation } = record;
  if (protocol && operation) return { protocol, operation };
  const name = "name" in record ? record.name : record.text;
  const space = name.indexOf(" ");
  return httpSignature(name.slice(0, space), name.slice(space + 1));
}

/** Equal for endpoints that the same requests reach. No path is spelt like another protocol's target. */
export const signatureKey = ({ protocol, operation: { method, target } }: OperationSignature): string =>
  `${method} ${protocol === "http" ? shapeOf(target) : target}`;

/** Whether a request may be meant for an endpoint. An HTTP request may lack the start of the path. */
export function mayReach(asked: OperationSignature, served: OperationSignature): boolean {
  if (asked.protocol !== served.protocol) return false;
  if (asked.protocol !== "http") return signatureKey(asked) === signatureKey(served);
  const [{ method, target }, own] = [asked.operation, served.operation];
  const shared = sharedSegments(target, own.target, true) ?? sharedSegments(target, own.target, false);
  return methodFits(method, own.method) && shared !== undefined;
}
