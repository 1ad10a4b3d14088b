import type { Code, LinkedProgram } from "../../../model/linked.ts";
import { looseName } from "../../../model/operations.ts";
import type { Detection } from "../../detections.ts";
import { isFrom, type Rule } from "../../rule.ts";
import { onCalls } from "../calls.ts";
import { catalogueOf, methodNamed } from "./catalogue.ts";
import { clientRule } from "./clients.ts";
import { declaredBy, registered } from "./servers.ts";
import { isInStub, servicesSpelt, spellingsOf } from "./spellings.ts";

const takesRequest = ({ parameters }: Code): boolean =>
  parameters.some(({ type }) => type.some(({ paths }) => isFrom(paths, "tonic") && /\bRequest\b/.test(paths.join())));

/** A service's trait has no default methods, so the type that implements it has every one, each taking tonic's `Request`. */
function implementedBy(type: Code, program: LinkedProgram): Detection[] {
  const { servicesWith } = catalogueOf(program);
  const names = type.members
    .filter((each) => servicesWith.has(looseName(each.name)) && takesRequest(each))
    .map(({ name }) => name);
  const candidates = new Set(names.flatMap((name) => servicesWith.get(looseName(name)) ?? []));
  const services = [...candidates].filter(
    (service) => names.filter((name) => methodNamed(service, name)).length >= service.methods.length,
  );
  if (services.length === 0 || isInStub(type.file)) return [];
  const isAmbiguous = names.some((name) => services.filter((service) => methodNamed(service, name)).length > 1);
  return declaredBy(type, { services, fallbacks: isAmbiguous ? ["several-endpoints"] : [] });
}

export const grpcInRust: Rule[] = [
  clientRule({ names: [/(\w+)Client$/] }),
  { id: "server", symbol: ({ kind }) => kind === "class", emit: implementedBy },
  onCalls("server", /^(new|with_interceptor|from_arc)$/, (site, program) => {
    const spellings = [...site.callee, ...site.receiver].flatMap(spellingsOf);
    return registered(site, servicesSpelt(program, spellings, [/(\w+)Server(?:\.\w+)?$/]), site.args[0] ?? []);
  }),
];
