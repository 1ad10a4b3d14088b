import { append, unique } from "../../../model/collections.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { codeOf, itemsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { eachCall, isOwnCall, passedOn } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { classesWhere, classNamed, facade, isConcrete, methodOf, PHP_FILE } from "./syntax.ts";

const handlerOf = (code: Code | undefined): Code | undefined => methodOf(code, "handle") ?? methodOf(code, "__invoke");

/** A class, `[Class::class, 'method']`, `'Class@method'` or a closure. */
function listenerIn(term: TracedValues, from: Code | Site): Code | undefined {
  const [owner = term, method] = term[0]?.items ?? [];
  const [className = "", named = stringOf(method)] = stringOf(term)?.split("@") ?? [];
  const code = codeOf(owner)[0] ?? classNamed(from.file.program, className, from.file.path);
  if (code?.kind === "function") return code.parent;
  return named ? methodOf(code, named) : handlerOf(code);
}

const EVENTS = [...facade("Event"), "Illuminate\\Events\\Dispatcher", "Illuminate\\Contracts\\Events"];

const eventsIn = (term: TracedValues): (Code | string)[] =>
  itemsOf(term).flatMap((each) => codeOf([each])[0] ?? stringOf([each]) ?? []);

const isEventProvider = (code: Code): boolean =>
  code.outsideBases.some((base) => base.endsWith("EventServiceProvider"));
const isInListeners = (code: Code): boolean => /(^|\/)app\/Listeners\//.test(code.file.path);

const listeningClasses = classesWhere(
  "Laravel listeners",
  (code) => isConcrete(code) && (isEventProvider(code) || isInListeners(code)),
);

/** Each event's listeners: those in a provider's `$listen`, those given to `listen`, and those that Laravel discovers. */
const listenersOf = perProgram((program) => {
  const listeners = new Map<Code | string, Code[]>();
  const listen = (events: TracedValues, listener: Code | undefined): void => {
    if (listener) for (const event of eventsIn(events)) append(listeners, event, listener);
  };
  for (const code of listeningClasses(program)) {
    if (isEventProvider(code))
      for (const [event, list] of code.member("$listen").flatMap(({ pairs = [] }) => pairs))
        for (const each of list.flatMap(({ items = [] }) => items)) listen(event, listenerIn(each, code));
    if (isInListeners(code))
      for (const method of code.members.filter(({ name }) => /^(handle|__invoke$)/.test(name)))
        listen(method.parameters[0]?.type ?? [], method);
  }
  for (const site of productCalls(program, "php", "listen")) {
    const [events = [], listener] = isFrom(site.paths, EVENTS) ? site.args : [];
    // A lone closure listens for the type of its parameter.
    listen(listener ? events : (codeOf(events)[0]?.parameters[0]?.type ?? []), listenerIn(listener ?? events, site));
  }
  return listeners;
});

/** What a call sends off: the class that it is made on, or its first argument. */
function dispatchedBy(site: Site, isDispatcher: boolean, traits: string[]): TracedValues {
  if (isOwnCall(site)) return [];
  const own = site.receiver.filter(({ code }) => code && isFrom(code.outsideBases, traits));
  return own.length > 0 || !isDispatcher ? own : (site.args[0] ?? []);
}

const JOB_TRAITS = ["Illuminate\\Foundation\\Bus\\Dispatchable", "Illuminate\\Foundation\\Queue\\Queueable"];
const EVENT_TRAITS = ["Illuminate\\Foundation\\Events\\Dispatchable"];
const BUSES = [
  ...facade("Bus"),
  ...facade("Queue"),
  ...facade("Schedule"),
  ...["Bus", "Contracts\\Bus", "Contracts\\Queue", "Foundation\\Bus", "Console\\Scheduling"].map(
    (name) => `Illuminate\\${name}`,
  ),
];

const job: Emit<Site> = (site) => {
  const usesBus = site.receiver.some(({ instanceOf }) =>
    instanceOf?.outsideBases.includes("Illuminate\\Foundation\\Bus\\DispatchesJobs"),
  );
  const isBus = usesBus || isFrom(site.paths, BUSES) || site.paths.some((path) => /^dispatch(_sync|_now)?$/.test(path));
  const given = dispatchedBy(site, isBus, JOB_TRAITS);
  const isList = given.some(({ items }) => items);
  const jobs = codeOf(itemsOf(given)).filter(({ kind }) => kind === "class");
  const isSure = (jobs.length === 1 || isList) && itemsOf(given).every(({ code, calls }) => code ?? calls.length > 0);
  return jobs.flatMap((each) => passedOn(site, handlerOf(each), isSure ? [] : ["several-values"]));
};

const event: Emit<Site> = (site, program) => {
  const isDispatcher = isFrom(site.paths, EVENTS) || site.paths.some((path) => /^(event|broadcast)$/.test(path));
  const events = unique(eventsIn(dispatchedBy(site, isDispatcher, EVENT_TRAITS)));
  // An event is also heard by the listeners of its interfaces.
  const heardAs = events.flatMap((each): (Code | string)[] =>
    typeof each === "string" ? [each] : [each, ...each.ancestors.filter(({ kind }) => kind === "interface")],
  );
  return unique(heardAs.flatMap((each) => listenersOf(program).get(each) ?? [])).flatMap((listener) =>
    passedOn(site, listener, events.length > 1 ? ["several-values"] : []),
  );
};

const JOB_CALLS = `dispatch dispatchIf dispatchUnless dispatchSync dispatchNow dispatchAfterResponse dispatch_sync dispatch_now
  push job chain batch`;

export const eventRules: Rule[] = [
  { id: "job", file: PHP_FILE, inTests: true, emit: eachCall(JOB_CALLS, job) },
  {
    id: "event",
    file: PHP_FILE,
    inTests: true,
    emit: eachCall("event broadcast dispatch dispatchIf dispatchUnless", event),
  },
];
