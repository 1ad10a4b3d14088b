import type { Framework } from "../rule.ts";
import { protobufContracts } from "./grpc/declarations.ts";
import { GRPC } from "./grpc/index.ts";

/** Those that read contracts, which belong to no language. */
export const contractFrameworks: Framework[] = [...protobufContracts];

export const protocolFrameworks = (family: string): Framework[] => [GRPC].flatMap((each) => each[family] ?? []);
