import type { LinkedProgram, Site, Traced, TracedValues } from "../../../model/linked.ts";
import { looseName } from "../../../model/operations.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom, type Rule } from "../../rule.ts";
import { onCalls } from "../calls.ts";
import { catalogueOf, methodNamed, rpc } from "./catalogue.ts";
import { clientRule, invocationsOf } from "./clients.ts";
import { baseRule, declaredBy, registered } from "./servers.ts";
import { firstFound, NO_SERVICES, type Services, servicesNamed, servicesSpelt, spellingsOf } from "./spellings.ts";

const CONNECT = ["@connectrpc", "@bufbuild"];
const NEST = "@nestjs/microservices";
const GENERATED_MODULE = /_pb\b|_connect|proto|grpc|\bgen\b|generated|^@buf\//i;

/** What stubs and proto-loader call a service's description. */
const DESCRIPTIONS = [/(\w+)\.service$/, /(\w+)$/, /(\w+)(?:Service|Definition)$/];

function described(description: TracedValues | undefined, program: LinkedProgram, isSure: boolean): Services {
  const spellings = (description ?? [])
    .flatMap((value) => [value, ...value.typeArguments.flat()])
    .flatMap(spellingsOf)
    .filter(({ text, file }) => isSure || file !== undefined || GENERATED_MODULE.test(text));
  return servicesSpelt(program, spellings, DESCRIPTIONS);
}

/** Nest takes the service's name. Connect, nice-grpc and the hooks that wrap them take its description. */
function madeBy(call: Site): Services {
  const { program } = call.file;
  const name = call.name === "getService" ? stringOf(call.args[0]) : undefined;
  if (name !== undefined) return servicesNamed(program, name, { text: "" });
  return /client|^create$|^use/i.test(call.name)
    ? described(call.args[0], program, isFrom(call.paths, CONNECT))
    : NO_SERVICES;
}

const describedBy = ({ calls, paths, typeArguments }: Traced, program: LinkedProgram): Services =>
  firstFound([...calls.map(madeBy), described(isFrom(paths, CONNECT) ? typeArguments[0] : [], program, true)]);

/** Where the description cannot be traced, the one service that has just these methods is taken. */
function serviceWithKeys(server: TracedValues, program: LinkedProgram): Services {
  const keys = server.flatMap(({ entries = [] }) => entries.map(([key]) => key));
  const services = (catalogueOf(program).servicesWith.get(looseName(keys[0] ?? "")) ?? []).filter(
    (service) => service.methods.length === keys.length && keys.every((key) => methodNamed(service, key)),
  );
  return services.length === 1 ? { services, fallbacks: ["only-candidate"] } : NO_SERVICES;
}

function addedService(site: Site, program: LinkedProgram): Detection[] {
  const [description, server = []] = site.args;
  const isSure = site.name === "addService" || isFrom(site.paths, [...CONNECT, "nice-grpc"]);
  if (site.args.length < 2) return [];
  const found = described(description, program, isSure);
  const isLost = site.name === "addService" && !description?.some((value) => spellingsOf(value).length > 0);
  return registered(site, isLost ? serviceWithKeys(server, program) : found, server);
}

/** Without arguments, the class and the method give the names. */
function nestMethod({ args, decorates: code }: Site, program: LinkedProgram): Detection[] {
  if (!code) return [];
  const name = args[0] ? stringOf(args[0]) : code.parent?.name;
  const { services, fallbacks } = servicesNamed(program, name ?? "", { text: code.file.path });
  return services.flatMap((service): Detection[] => {
    const method = methodNamed(service, stringOf(args[1]) ?? code.name);
    const handlers = [{ code }];
    return method ? [{ is: "implementation", ...rpc(service, method), handlers, ifDeclared: true, fallbacks }] : [];
  });
}

const CONTROLLER_METHODS = /(\w+)ControllerMethods$/;

function nestController(site: Site, program: LinkedProgram): Detection[] {
  const found = servicesSpelt(program, site.callee.flatMap(spellingsOf), [CONTROLLER_METHODS]);
  return site.decorates ? declaredBy(site.decorates, found).map((each) => ({ ...each, at: placeOf(site) })) : [];
}

/** Connect-Query's hooks take one method's description. */
function hookCall(site: Site, program: LinkedProgram): Detection[] {
  const spellings = (site.args[0] ?? []).flatMap(spellingsOf);
  const found = servicesSpelt(program, spellings, [/(\w+)_connectquery\b/, /(\w+)\.method\.\w+$/]);
  const methods = spellings.map(({ text }) => text.slice(text.lastIndexOf(".") + 1));
  return invocationsOf(site, found, methods);
}

export const grpcInJavaScript: Rule[] = [
  clientRule({
    names: [
      /(\w+?)(?:Promise)?Client(?:Impl)?$/,
      /\bI(\w+)Client$/,
      /\b(?:loadPackageDefinition|loadObject|load)\b.*\.(\w+)$/,
    ],
    describedBy,
  }),
  onCalls("server", /^(addService|add)$/, addedService),
  baseRule(/(\w+)(?:Server|Implementation)$/, /\bI(\w+)Server$/),
  { id: "nest-method", call: "GrpcMethod GrpcStreamMethod GrpcStreamCall", from: NEST, emit: nestMethod },
  onCalls("nest-controller", CONTROLLER_METHODS, nestController),
];

export const connectInJavaScript: Rule[] = [
  onCalls("server", /^service$/, addedService),
  {
    id: "hook",
    call: "useQuery useSuspenseQuery useInfiniteQuery useSuspenseInfiniteQuery useMutation",
    from: "@connectrpc/connect-query",
    inTests: true,
    emit: hookCall,
  },
];
