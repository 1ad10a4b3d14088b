import { RoutineLimit } from "../../../model/limits.ts";
import type { LinkedProgram, Site, SourceFile, Traced, TracedValues } from "../../../model/linked.ts";
import { looseName } from "../../../model/operations.ts";
import { type Detection, placeOf } from "../../detections.ts";
import type { Rule } from "../../rule.ts";
import { catalogueOf, methodNamed, rpc } from "./catalogue.ts";
import {
  firstFound,
  isInStub,
  NO_SERVICES,
  type Services,
  type Spelling,
  servicesSpelt,
  spellingOfCode,
  spellingsOf,
} from "./spellings.ts";

export interface ClientConventions {
  /** What a client's type, or the function that makes one, is called. The first group is the service. */
  names: RegExp[];
  /** For clients that a library makes from a description of the service. */
  describedBy?(client: Traced, program: LinkedProgram): Services;
  /** What a generator adds to a method's name for its other forms. */
  suffix?: RegExp;
}

/** These give the client that they are called on, or make one of the type that they are called on. */
const SAME_CLIENT =
  "with[A-Z_]\\w*|With[A-Z]\\w*|new|connect|clone|unwrap|expect|lock|await|max_\\w+_size|(?:send|accept)_compressed";
const KEEPS_CLIENT = new RegExp(`^(${SAME_CLIENT})$`);
const AFTER_CLIENT = new RegExp(`(\\.(${SAME_CLIENT}))+$`);
const OPTIONS = new RoutineLimit(6, "options in a chain on a gRPC client");

const trimmed = (spelling: Spelling): Spelling => ({ ...spelling, text: spelling.text.replace(AFTER_CLIENT, "") });

function clientOf(term: TracedValues, program: LinkedProgram, conventions: ClientConventions, depth = 0): Services {
  const ofValue = (value: Traced): Services => {
    const { calls, holders } = value;
    const makers = calls.flatMap(({ callee }) => callee.flatMap(spellingsOf));
    const spellings = [...spellingsOf(value), ...makers, ...holders.flatMap(spellingOfCode)].map(trimmed);
    const kept = OPTIONS.reach(
      depth + 1,
      calls.filter(({ name }) => KEEPS_CLIENT.test(name)),
    );
    return firstFound([
      servicesSpelt(program, spellings, conventions.names),
      conventions.describedBy?.(value, program) ?? NO_SERVICES,
      ...kept.map(({ receiver }) => clientOf(receiver, program, conventions, depth + 1)),
    ]);
  };
  // A class of the project's own is no client, whatever it is made from.
  const candidates = term.filter(({ instanceOf: type }) => type?.kind !== "class" || isInStub(type.file));
  return firstFound(candidates.map(ofValue));
}

export function invocationsOf(site: Site, { services, fallbacks }: Services, spellings: string[]): Detection[] {
  const methods = services.flatMap((service) => {
    const method = spellings.map((each) => methodNamed(service, each)).find(Boolean);
    return method ? rpc(service, method) : [];
  });
  if (methods.length === 0 || isInStub(site.file)) return [];
  const doubts = methods.length > 1 ? fallbacks : [];
  return methods.map((signature) => ({
    is: "invocation",
    ...signature,
    by: site,
    at: placeOf(site),
    fallbacks: doubts,
  }));
}

/** Finds the calls of a service's methods on one of its clients. */
export function clientRule(conventions: ClientConventions): Rule {
  const spellingsFor = (name: string): string[] => [name, name.replace(conventions.suffix ?? /$/, "")];
  const emit = (file: SourceFile, program: LinkedProgram): Detection[] => {
    const { servicesWith } = catalogueOf(program);
    const has = (name: string): boolean => spellingsFor(name).some((each) => servicesWith.has(looseName(each)));
    return program
      .sitesNamed(file, { has })
      .flatMap((site) => invocationsOf(site, clientOf(site.receiver, program, conventions), spellingsFor(site.name)));
  };
  return { id: "client", file: /./, inTests: true, emit };
}
