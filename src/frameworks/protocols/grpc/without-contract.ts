import type { Code, LinkedProgram, Site } from "../../../model/linked.ts";
import { looseName } from "../../../model/operations.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { handlersOf } from "../../picks.ts";
import type { Framework, Rule } from "../../rule.ts";
import { isConcrete, lineageOf } from "../../rules/shared/annotations.ts";
import { onCalls } from "../calls.ts";
import { catalogueOf } from "./catalogue.ts";
import { outsideSpelling, spellingsOf } from "./spellings.ts";

// A server's contract is often kept in another repository. The generator's names still tell the service, though not its
// package, nor which methods are RPCs. So these are no endpoints: they only count where a peer's request names one.

/** The first group of the first pattern that fits, unless a contract here has that service. */
function unknownService(program: LinkedProgram, texts: string[], pattern: RegExp): string | undefined {
  const name = texts.map((text) => pattern.exec(text)?.[1]).find(Boolean);
  return name && !catalogueOf(program).services.has(looseName(name)) ? name : undefined;
}

const handlerOf = (service: string, method: string, code: Code): Detection => ({
  is: "rpc-handler",
  name: `${service}/${method}`,
  code,
  at: placeOf(code),
});

/** No contract is read from these, so they tell no more than an outside base does. */
const isCppStub = ({ file }: Code): boolean => file.path.endsWith(".grpc.pb.h");

const methodsOf = (service: string, type: Code): Detection[] =>
  lineageOf(type)
    .filter((each) => !isCppStub(each))
    .flatMap(({ members }) => members)
    .filter(({ kind, name, signature }) => kind === "method" && !name.startsWith("_") && !/\bprivate\b/.test(signature))
    .map((code) => handlerOf(service, code.name, code));

const byBase = (pattern: RegExp): Rule => ({
  id: "server",
  symbol: isConcrete,
  emit: (type, program) => {
    const stubs = type.ancestors.filter(isCppStub).map(({ parent, name }) => `${parent?.name}.${name}`);
    const bases = [...stubs, ...type.outsideBases.map((path) => outsideSpelling(path).text)];
    const service = unknownService(program, bases, pattern);
    return service ? methodsOf(service, type) : [];
  },
});

function addedService({ args: [description = [], server = []] }: Site, program: LinkedProgram): Detection[] {
  const texts = description.flatMap(spellingsOf).map(({ text }) => text);
  const service = unknownService(program, texts, /\.(\p{Lu}\w*)\.service$/u);
  if (!service) return [];
  return server.flatMap(({ instanceOf, entries = [] }) =>
    instanceOf
      ? methodsOf(service, instanceOf)
      : entries.flatMap(([key, value]) =>
          handlersOf(value).flatMap(({ code }) => ("file" in code ? handlerOf(service, key, code) : [])),
        ),
  );
}

const server = (library: string, rule: Rule): Framework[] => [
  { id: "grpc", label: "gRPC", docs: "https://grpc.io/docs/languages/", uses: library.split(" "), rules: [rule] },
];

/** By language family. */
export const GRPC_WITHOUT_CONTRACT: Record<string, Framework[]> = {
  javascript: server("@grpc/grpc-js grpc", onCalls("server", /^addService$/, addedService)),
  python: server("grpc grpcio", byBase(/_pb2_grpc\.(\w+)Servicer$/)),
  go: server("google.golang.org/grpc", byBase(/\bUnimplemented(\w+)Server$/)),
  java: server("io.grpc", byBase(/\b(\w+)Grpc(?:Kt)?\.\1(?:Coroutine)?ImplBase$/)),
  csharp: server("Grpc", byBase(/\b(\w+)\.\1Base$/)),
  c: server("grpcpp grpc++", byBase(/\b(\w+)\.(?:Callback)?Service$/)),
  ruby: server("grpc", byBase(/\b(\w+)\.Service$/)),
};
