import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { codeOf, itemsOf } from "../../picks.ts";
import type { Emit, Rule } from "../../rule.ts";
import { callsAround, wordsOf } from "../shared/conventions.ts";
import { routingOf } from "./rails-routes.ts";
import {
  classNamed,
  fullName,
  inherits,
  isBare,
  isOwnCall,
  isSymbol,
  keyword,
  methodOn,
  namespacesOf,
  positional,
} from "./syntax.ts";

const EVENTS = `action filter validation save create update destroy commit rollback initialize find touch enqueue perform
  deliver discard subscribe unsubscribe (save|create|update|destroy)_commit`;
const CALLBACK = new RegExp(`^((prepend|append)_)?(before|after|around)_(${EVENTS.split(/\s+/).join("|")})$`);
const AROUND_ACTIONS = /^(?:(skip|prepend|append)_)?(before|after|around)_(?:action|filter)$/;
/** These take conditions, but their other symbols are no methods of the class's own. */
const CONDITIONAL = /^(validates(_\w+|!)?|skip_\w+_action|protect_from_forgery|rate_limit|rescue_from)$/;

/** A class from a framework, or a concern for one. */
const mayHaveCallbacks = (code: Code): boolean =>
  code.kind === "namespace" ||
  (code.kind === "class" && (code.outsideBases.length > 0 || inherits(code, /^Acti(ve|on)\w+\.\w+$/)));

/** What a class's body declares. A module does so in its `included` block. */
const declarationsOf = (code: Code): Site[] =>
  code.sites.filter(
    (site) =>
      site.args.length > 0 &&
      (code.kind === "class" || callsAround(site).some(({ name }) => /^(included|prepended|class_eval)$/.test(name))) &&
      isBare(site) &&
      !isOwnCall(site),
  );

const symbolsIn = (term: TracedValues): string[] => wordsOf(itemsOf(term).filter((each) => isSymbol([each])));

/** Its own option, or that of a `with_options` around it. */
const optionOf = (site: Site, name: string): TracedValues =>
  [site, ...callsAround(site).filter((outer) => outer.name === "with_options")]
    .map((each) => keyword(each, name))
    .find((given) => given.length > 0) ?? [];

const conditionsOf = (site: Site): string[] => ["if", "unless"].flatMap((name) => symbolsIn(optionOf(site, name)));

/** The methods that a declaration has the framework call. */
function methodsCalledFor(site: Site): string[] {
  const { name } = site;
  if (CALLBACK.test(name) || name === "validate" || name === "layout")
    return [...symbolsIn(positional(site).flat()), ...conditionsOf(site)];
  if (name === "rescue_from") return symbolsIn(keyword(site, "with"));
  return CONDITIONAL.test(name) ? conditionsOf(site) : [];
}

function linkTo(kind: "call" | "reference", by: Code, target: Code | undefined, site: Site): Detection[] {
  return target ? [{ is: "link", kind, by, to: { target }, name: target.name, at: placeOf(site) }] : [];
}

/** A class calls what its own declarations name, and what it has in place of the methods that inherited ones do. */
const ofClass: Emit<Code> = (code) =>
  [code, ...code.ancestors].flatMap((declarer) =>
    declarationsOf(declarer).flatMap((site) =>
      methodsCalledFor(site).flatMap((name) => {
        const target = methodOn(code, name);
        return declarer === code || target !== methodOn(declarer, name) ? linkTo("call", code, target, site) : [];
      }),
    ),
  );

function appliesTo(site: Site, action: string): boolean {
  const only = optionOf(site, "only");
  return (only.length === 0 || wordsOf(only).includes(action)) && !wordsOf(optionOf(site, "except")).includes(action);
}

/** The callbacks that run with an action. A later declaration of one replaces the earlier, or skips it. */
function callbacksAround(action: string, declarations: Site[]): [name: string, site: Site][] {
  const running = new Map<string, [string, Site]>();
  for (const site of declarations) {
    const [, verb, when] = AROUND_ACTIONS.exec(site.name) ?? [];
    const applies = appliesTo(site, action);
    for (const name of symbolsIn(positional(site).flat())) {
      const isDropped = verb === "skip" ? applies && conditionsOf(site).length === 0 : !applies;
      if (isDropped) running.delete(`${when} ${name}`);
      else if (verb !== "skip") running.set(`${when} ${name}`, [name, site]);
    }
  }
  return [...running.values()];
}

/** A request runs an action's callbacks with it, so they count as its calls. */
const ofActions: Emit<Code> = (code, program) => {
  const declarations = [...code.ancestors.toReversed(), code]
    .flatMap(declarationsOf)
    .filter(({ name }) => AROUND_ACTIONS.test(name));
  const actions = declarations.length > 0 ? code.members.filter((each) => routingOf(program).actions.has(each)) : [];
  return actions.flatMap((action) =>
    callbacksAround(action.name, declarations).flatMap(([name, site]) =>
      [name, ...conditionsOf(site)].flatMap((each) =>
        linkTo("call", action, methodOn(code, each), site).map((link) => ({ ...link, at: placeOf(action) })),
      ),
    ),
  );
};

const helpers: Emit<Code> = (code) =>
  declarationsOf(code)
    .filter(({ name }) => name === "helper_method")
    .flatMap((site) =>
      wordsOf(site.args.flat()).flatMap((name) => linkTo("reference", code, methodOn(code, name), site)),
    );

/** `validates :email, mailbox: true` runs a `MailboxValidator`, and `validates_with` names its class. */
const validators: Emit<Code> = (code, program) =>
  declarationsOf(code)
    .filter(({ name }) => /^validates(_with|!)?$/.test(name))
    .flatMap((site) => {
      const homes = [...[code, ...namespacesOf(program, code)].map((each) => `${fullName(each)}.`), ""];
      const byKey = site.args
        .flat()
        .flatMap(({ entries = [] }) => entries)
        .flatMap(([key]) =>
          homes.flatMap((home) => classNamed(program, `${home}${key}_validator`, code.file.path) ?? []).slice(0, 1),
        );
      return (site.name === "validates_with" ? codeOf(positional(site).flat()) : byKey).flatMap((validator) => [
        ...linkTo("call", code, methodOn(validator, "validate") ?? methodOn(validator, "validate_each"), site),
        { is: "link", kind: "import", by: code, to: { target: validator }, at: placeOf(site) } as const,
      ]);
    });

export const callbackRules: Rule[] = [
  { id: "callback", symbol: mayHaveCallbacks, emit: ofClass },
  { id: "callback", symbol: mayHaveCallbacks, emit: ofActions },
  { id: "helper-method", symbol: mayHaveCallbacks, emit: helpers },
  { id: "validator", symbol: mayHaveCallbacks, emit: validators },
];
