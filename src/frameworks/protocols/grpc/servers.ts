import { unique } from "../../../model/collections.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { looseName } from "../../../model/operations.ts";
import { type Detection, type Handler, placeOf } from "../../detections.ts";
import { snakeCase } from "../../names.ts";
import { codeOf, handlersOf } from "../../picks.ts";
import type { Rule } from "../../rule.ts";
import { isConcrete, lineageOf } from "../../rules/shared/annotations.ts";
import { onCalls } from "../calls.ts";
import type { OperationImplementation } from "../detections.ts";
import { lowerFirst, upperFirst } from "../names.ts";
import { rpc } from "./catalogue.ts";
import { isInStub, outsideSpelling, type Services, servicesSpelt, spellingOfCode, spellingsOf } from "./spellings.ts";

const isWritten = ({ code }: Handler): boolean => !isInStub("file" in code ? code.file : code);

/** A class's method for an RPC, own or inherited. The generated base's only says that there is none. */
export function handlersIn(type: Code, method: string): Handler[] {
  const fitting = lineageOf(type)
    .filter(({ kind, file }) => kind !== "interface" && !isInStub(file))
    .map(({ members }) => members.filter(({ name }) => looseName(name) === looseName(method)))
    .find((found) => found.length > 0);
  // A private helper often has the name of the method that calls it, but for its case or an underscore.
  const spellings = [method, upperFirst(method), lowerFirst(method), snakeCase(method)];
  const spelling = spellings.find((each) => fitting?.some(({ name }) => name === each));
  const code = fitting?.find(({ name }) => (spelling ? name === spelling : !name.startsWith("_")));
  return code ? [{ code }] : [];
}

function handlersFor(server: TracedValues, method: string): Handler[] {
  return server.flatMap((value) => {
    const declared = value.instanceOf ? handlersIn(value.instanceOf, method) : [];
    if (declared.length > 0) return declared;
    const members = unique([method, lowerFirst(method)]).flatMap((name) => value.member(name));
    return value.instanceOf?.kind === "interface" ? [] : handlersOf(members).filter(isWritten);
  });
}

/** Whether no method can come from anywhere that was not read. */
const isFullyKnown = (type: Code): boolean =>
  isConcrete(type) &&
  lineageOf(type).every(({ file }) => file.unreadLines.length === 0) &&
  type.outsideBases.every((path) => /grpc|Unimplemented|Servicer$|Base$|\bService$/i.test(path));

type Traits = Pick<OperationImplementation, "gateway" | "unregistered">;

function implementations(
  { services, fallbacks }: Services,
  types: Code[],
  handlersOfMethod: (method: string) => Handler[],
  rest: Traits & Pick<Detection, "at">,
): Detection[] {
  return services.flatMap((service) =>
    service.methods.map((method): Detection => {
      const handlers = handlersOfMethod(method);
      const isLacking = handlers.length === 0 && types.length === 1 && types.every(isFullyKnown);
      const lackingIn = isLacking ? types[0]?.name : undefined;
      return {
        is: "implementation",
        ...rpc(service, method),
        handlers,
        ifDeclared: true,
        lackingIn,
        fallbacks,
        ...rest,
      };
    }),
  );
}

/** A call hands a value to a server, to serve these services. */
export function registered(site: Site, found: Services, server: TracedValues, traits: Traits = {}): Detection[] {
  if (found.services.length === 0 || isInStub(site.file)) return [];
  const types = server.every(({ instanceOf }) => instanceOf)
    ? codeOf(server).filter(({ file }) => !isInStub(file))
    : [];
  return implementations(found, types, (method) => handlersFor(server, method), { ...traits, at: placeOf(site) });
}

/** A class is declared to serve these services. It counts once it has a method of theirs. */
export function declaredBy(type: Code, found: Services): Detection[] {
  const services = found.services.filter(({ methods }) => methods.some((each) => handlersIn(type, each).length > 0));
  if (services.length === 0) return [];
  const rest = { unregistered: true, at: placeOf(type) };
  return implementations({ ...found, services }, [type], (method) => handlersIn(type, method), rest);
}

/** Finds the classes that extend a service's generated base. A pattern's first group is the service. */
export const baseRule = (...bases: RegExp[]): Rule => ({
  id: "server",
  symbol: isConcrete,
  emit: (type, program) => {
    const named = type.ancestors.filter(({ name, parent }) =>
      bases.some((base) => base.test(`${parent?.name}.${name}`)),
    );
    const spellings = [...named.flatMap(spellingOfCode), ...type.outsideBases.map(outsideSpelling)];
    const each = spellings.map((spelling) => servicesSpelt(program, [spelling], bases));
    const found = each.filter(
      ({ services: [first] }, at) => first && each.findIndex((other) => other.services[0] === first) === at,
    );
    return found.length === 0 || isInStub(type.file) ? [] : found.flatMap((services) => declaredBy(type, services));
  },
});

/** Finds the generated functions that take a service's implementation as one of their arguments. */
export const registrationRule = (name: RegExp, position: number, traits?: Traits): Rule =>
  onCalls("server", name, (site, program) => {
    const found = servicesSpelt(program, site.callee.flatMap(spellingsOf), [name]);
    return registered(site, found, site.args[position] ?? [], traits);
  });
