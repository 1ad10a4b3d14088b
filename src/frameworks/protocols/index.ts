import type { Framework } from "../rule.ts";
import { graphqlContracts, graphqlIn } from "./graphql/index.ts";
import { protobufContracts } from "./grpc/declarations.ts";
import { GRPC } from "./grpc/index.ts";
import { otherClients } from "./http/other-clients.ts";
import { proxyConfigs } from "./http/proxy-configs.ts";
import { proxyFiles } from "./http/proxy-files.ts";
import { trpc } from "./trpc/index.ts";

/** Those that read contracts, which belong to no language. */
export const contractFrameworks: Framework[] = [...proxyFiles, ...protobufContracts, graphqlContracts];

export const protocolFrameworks = (family: string): Framework[] => [
  ...(GRPC[family] ?? []),
  ...graphqlIn(family),
  ...(family === "javascript" ? [trpc, ...proxyConfigs] : []),
  otherClients,
];
