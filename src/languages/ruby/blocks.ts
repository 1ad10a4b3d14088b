import type { Expr } from "../contract/facts.ts";
import { either, NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { isConstant } from "./constants.ts";
import { readParameters } from "./methods.ts";
import { includerHook } from "./mixins.ts";
import { namesIn } from "./spellings.ts";
import { COMMON_METHODS } from "./standard.ts";
import { type Context, type Definee, perhaps, selfOf, type Walker } from "./walker.ts";

/** The call that a block is given to. */
export interface Taker {
  name: string;
  object?: SyntaxNode;
  receiver?: Expr;
  use?: number;
}

const ON_INSTANCE = /^instance_(eval|exec)$/;
const IN_CLASS = /^(class|module)_(eval|exec)$/;
const DEFINES = /^(define_\w+|refine)$/;
/** These run their block at once, and where it stands. */
const IN_PLACE = /^(each|tap|with_options$|silence_warnings$)/;
/** Libraries run such a block on a builder of theirs, unless it takes that as a parameter. */
const BUILDS = /^(build|configure|define|deliver|draw|generate|setup)$/;

/** The class whose body a block goes on with, as that of `Order.class_eval` does. */
function reopenedBy(w: Walker, { name, object, receiver }: Taker): Definee | undefined {
  const { definee, method } = w.context;
  const own = typeof definee === "object" && !object ? definee : undefined;
  if (name === "included" || name === "prepended") return own && { ...own, inIncluder: true };
  if (!IN_CLASS.test(name)) return undefined;
  // What a method would add is only there once it has been called.
  if (receiver && isConstant(object) && !method)
    return { of: receiver, static: false, qualifier: w.text(object).split("::").filter(Boolean).join(".") };
  return method?.in && includerHook(w, object) !== undefined ? { ...method.in, static: false, inIncluder: true } : own;
}

/** What `self` is in a block, if not what it is around it. Outside methods, that is the usual reason for a block. */
function selfIn(w: Walker, code: SyntaxNode, { name, object, receiver, use }: Taker): Expr | undefined {
  const { definee, method, self } = w.context;
  const home = typeof definee === "object" ? definee : method?.in?.static ? { ...method.in, static: false } : undefined;
  if (ON_INSTANCE.test(name)) return receiver;
  if (name === "define_method" && home && !object) return perhaps(selfOf(home));
  if (IN_CLASS.test(name) || DEFINES.test(name)) return UNKNOWN;
  if (!method && home) return either([self, perhaps(selfOf(home))]);
  if (name === "new" || (object && BUILDS.test(name) && !child(code, "parameters"))) return perhaps(self);
  return use === undefined || COMMON_METHODS.has(name) ? undefined : { is: "rebound", use, of: self };
}

function contextIn(w: Walker, code: SyntaxNode, taker: Taker): Partial<Context> {
  const { definee, likelyDefinee, loop } = w.context;
  const [reopened, isInPlace] = [reopenedBy(w, taker), IN_PLACE.test(taker.name)];
  if (reopened) {
    const [onClass, onInstance] = [selfOf({ ...reopened, static: true }), selfOf(reopened)];
    const self = reopened.inIncluder ? either([onClass, onInstance, UNKNOWN]) : onClass;
    return { ...w.withSelf(self), definee: reopened, method: undefined };
  }
  const around = typeof definee === "object" ? { ...definee } : undefined;
  const names = taker.name.startsWith("each") ? namesIn(w, taker.object) : undefined;
  const turns = names ? { names, variable: w.text(child(code, "parameters")?.children[0]) } : loop;
  if (isInPlace && around) return { definee: around, loop: turns };
  const self = selfIn(w, code, taker);
  const movesAway = ON_INSTANCE.test(taker.name) || IN_CLASS.test(taker.name) || DEFINES.test(taker.name);
  return {
    ...(self && w.withSelf(self)),
    definee: undefined,
    likelyDefinee: movesAway ? undefined : (around ?? likelyDefinee),
    loop: turns,
  };
}

/** `held` is what its first parameters are known to hold. */
export function readBlock(w: Walker, code: SyntaxNode, taker: Taker, held?: Expr[]): number {
  const { method, deferred, locals, owner } = w.context;
  const changes: Partial<Context> = {
    locals: w.out.scope("function", locals),
    // A lambda's `return` is its own.
    method: method && taker.name === "lambda" ? { ...method, returned: [] } : method,
    deferred: deferred || !IN_PLACE.test(taker.name),
    ...contextIn(w, code, taker),
  };
  return w.within(changes, () => {
    const parameters = readParameters(w, child(code, "parameters"), held);
    const inline = w.out.inline(w.code, code, owner);
    const declaration = w.out.declare({ name: "", kind: "function", inline, parameters, scope: changes.locals });
    w.visit(child(code, "body"));
    return declaration;
  });
}

/** Notes where a method's own block may come to run, when a call is given it with `&`. */
export function passBlock(w: Walker, argument: SyntaxNode, { name, receiver, use }: Taker): void {
  const { method, self } = w.context;
  const host = ON_INSTANCE.test(name) || IN_CLASS.test(name) ? (receiver ?? self) : DEFINES.test(name) && UNKNOWN;
  const own = method?.block?.name === w.text(argument.children[0]) ? method?.block : undefined;
  if (!own) w.rebindsKeptBlock ||= !!host;
  else if (host) own.rebinds.push(host);
  else if (use !== undefined && (name === "new" || !COMMON_METHODS.has(name)))
    own.rebinds.push({ is: "rebound", use, of: NOTHING });
}

/** In a file that runs some kept block on another object, that may be the block of any method. */
export function settleRebinding(w: Walker): void {
  for (const [declaration, hosts] of w.blockTakers) {
    const rebinds = w.rebindsKeptBlock ? [...hosts, UNKNOWN] : hosts;
    if (rebinds.length > 0) w.out.declarationAt(declaration).rebinds = rebinds;
  }
}
