import type { Framework } from "../rule.ts";
import { protobufContracts } from "./grpc/declarations.ts";
import { GRPC } from "./grpc/index.ts";
import { otherClients } from "./http/other-clients.ts";
import { proxyConfigs } from "./http/proxy-configs.ts";
import { proxyFiles } from "./http/proxy-files.ts";

/** Those that read contracts, which belong to no language. */
export const contractFrameworks: Framework[] = [...proxyFiles, ...protobufContracts];

export const protocolFrameworks = (family: string): Framework[] => [
  ...[GRPC].flatMap((each) => each[family] ?? []),
  ...(family === "javascript" ? proxyConfigs : []),
  otherClients,
];
