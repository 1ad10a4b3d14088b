import type { Framework } from "../rule.ts";
import { graphqlContracts, graphqlIn } from "./graphql/index.ts";
import { isProto } from "./grpc/catalogue.ts";
import { protobufContracts } from "./grpc/declarations.ts";
import { GRPC } from "./grpc/index.ts";
import { loadProtoParser } from "./grpc/proto.ts";
import { GRPC_WITHOUT_CONTRACT } from "./grpc/without-contract.ts";
import { otherClients } from "./http/other-clients.ts";
import { proxyConfigs } from "./http/proxy-configs.ts";
import { proxyFiles } from "./http/proxy-files.ts";
import { natsIn } from "./messaging/nats.ts";
import { redisStreamsIn } from "./messaging/redis-streams.ts";
import { trpc } from "./trpc/index.ts";

/** Loads the parsers that some of these files need. */
export async function loadParsers(paths: readonly string[]): Promise<void> {
  if (paths.some(isProto)) await loadProtoParser();
}

/** Those that read contracts, which belong to no language. */
export const contractFrameworks: Framework[] = [...proxyFiles, ...protobufContracts, graphqlContracts];

export const protocolFrameworks = (family: string): Framework[] => [
  ...(GRPC[family] ?? []),
  ...(GRPC_WITHOUT_CONTRACT[family] ?? []),
  ...graphqlIn(family),
  ...(family === "javascript" ? [trpc, ...proxyConfigs] : []),
  ...natsIn(family),
  ...redisStreamsIn(family),
  otherClients,
];
