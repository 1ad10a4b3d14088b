import { RoutineLimit } from "../../../model/limits.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import type { Handler } from "../../detections.ts";
import { codeOf } from "../../picks.ts";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** Some methods of one path, and the code that answers them. */
export interface MethodHandlers {
  methods: string[];
  handlers: Handler[];
  schemas?: Code[];
}

/** A class's own or inherited method, where the project has its code. */
export const methodOf = (view: Code, name: string): Code | undefined => codeOf(view.member(name))[0];

/** A class answers each HTTP method that it has a method for. */
export const verbsOf = (view: Code): MethodHandlers[] =>
  VERBS.flatMap((verb) => {
    const code = methodOf(view, verb);
    return code ? { methods: [verb.toUpperCase()], handlers: [{ code }] } : [];
  });

const DECORATORS = new RoutineLimit(3, "decorators around a class-based view");

/** The `as_view` call that made a view, through any decorators that are applied by hand. */
export function asViewCall(view: TracedValues, depth = 0): Site | undefined {
  const calls = view.flatMap((each) => each.calls);
  return (
    calls.find(({ name }) => name === "as_view") ??
    (calls[0] ? asViewCall(DECORATORS.reach(depth + 1, calls[0].args.flat()), depth + 1) : undefined)
  );
}
