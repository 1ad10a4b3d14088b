import type { Framework, Rule } from "../../rule.ts";
import { hasServices } from "./catalogue.ts";
import { clientRule } from "./clients.ts";
import { connectInJavaScript, grpcInJavaScript } from "./javascript.ts";
import { grpcInRust } from "./rust.ts";
import { baseRule, registrationRule } from "./servers.ts";

const grpc = (...rules: Rule[]): Framework => ({
  id: "grpc",
  label: "gRPC",
  docs: "https://grpc.io/docs/languages/",
  isPresent: hasServices,
  rules,
});

const connect = (...rules: Rule[]): Framework => ({
  id: "connect",
  label: "Connect",
  docs: "https://connectrpc.com/docs/introduction",
  isPresent: hasServices,
  rules,
});

const gateway: Framework = {
  id: "grpc-gateway",
  label: "gRPC-Gateway",
  docs: "https://grpc-ecosystem.github.io/grpc-gateway/",
  isPresent: hasServices,
  rules: [registrationRule(/\bRegister(\w+)HandlerServer$/, 2, { gateway: true })],
};

/** By language family. */
export const GRPC: Record<string, Framework[]> = {
  javascript: [grpc(...grpcInJavaScript), connect(...connectInJavaScript)],
  python: [
    grpc(
      clientRule({ names: [/(\w+?)(?:Async)?Stub$/] }),
      registrationRule(/\badd_(\w+)Servicer_to_server$/, 0),
      baseRule(/(\w+)(?:Servicer|Base)$/),
    ),
  ],
  go: [
    grpc(
      clientRule({ names: [/(\w+)Client$/, /\bNew(\w+)Client$/] }),
      registrationRule(/\bRegister(\w+)Server$/, 1),
      baseRule(/\b(?:Unimplemented|Unsafe)(\w+)Server$/),
    ),
    connect(registrationRule(/\bNew(\w+)Handler$/, 0), baseRule(/\bUnimplemented(\w+)Handler$/)),
    gateway,
  ],
  java: [
    grpc(
      clientRule({
        names: [/(\w+)Grpc(?:Kt)?\.(?:new)?\w*Stub$/, /(\w+?)(?:Blocking|BlockingV2|Future|Coroutine)?Stub$/],
      }),
      baseRule(/(\w+?)(?:Coroutine)?ImplBase$/, /(\w+)Grpc\.AsyncService$/),
    ),
  ],
  csharp: [grpc(clientRule({ names: [/(\w+)Client$/], suffix: /Async$/ }), baseRule(/(\w+)Base$/))],
  rust: [grpc(...grpcInRust)],
  php: [grpc(clientRule({ names: [/(\w+)Client$/] }), baseRule(/(\w+)(?:Interface|Stub)$/))],
  ruby: [grpc(clientRule({ names: [/(\w+)\.Stub$/] }), baseRule(/(\w+)\.Service$/))],
};
