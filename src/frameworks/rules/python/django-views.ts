import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { methodsOf } from "../../emit/http.ts";
import { arg, codeOf, handlersOf, itemsOf } from "../../picks.ts";
import { eachTextOf, stringOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { asViewCall, type MethodHandlers, methodOf, VERBS } from "./views.ts";

const ACTIONS = {
  list: "get",
  create: "post",
  retrieve: "get",
  update: "put",
  partial_update: "patch",
  destroy: "delete",
};

const lastNames = (paths: string[], from: string | string[]): string[] =>
  paths.filter((path) => isFrom([path], from)).map((path) => path.slice(path.lastIndexOf(".") + 1));

/** REST framework's generic views and mixins are named after their actions. */
export function inheritedActions(bases: string[]): string[] {
  return lastNames(bases, "rest_framework").flatMap((name) => {
    if (name === "ModelViewSet") return Object.keys(ACTIONS);
    if (name === "ReadOnlyModelViewSet") return ["list", "retrieve"];
    const words = name.match(/List|Create|Retrieve|Update|Destroy/g) ?? [];
    return words.flatMap((word) => (word === "Update" ? ["update", "partial_update"] : word.toLowerCase()));
  });
}

/** The methods that Django's own views answer, less those that only repeat another. */
const GENERIC_VIEWS: [name: RegExp, verbs: string[]][] = [
  [
    /^(Base)?(Form|Create|Update|Delete|Login|PasswordChange|PasswordReset|PasswordResetConfirm|ProcessForm)View$/,
    ["get", "post"],
  ],
  [/^LogoutView$/, ["post"]],
  [
    /^(Base)?(Template|Redirect|List|Detail|DateDetail|ArchiveIndex|\w+Archive|Password\w+(Done|Complete))View$/,
    ["get"],
  ],
  [/^(ObtainAuthToken|Token(ObtainPair|Refresh|Verify|Blacklist)View)$/, ["post"]],
];

export const schemasOfView = (view: Code | undefined): Code[] => codeOf(view?.member("serializer_class") ?? []);

export function allows(view: Code | undefined, verb: string): boolean {
  const allowed = methodsOf(view?.member("http_method_names"));
  return allowed.length === 0 || allowed.includes(verb.toUpperCase());
}

function answersOfClass(made: Site): MethodHandlers[] {
  const [view] = codeOf(made.receiver);
  const bases = view?.outsideBases ?? made.receiver.flatMap(({ paths }) => paths);
  const answer = (verb: string, ...names: string[]): MethodHandlers => {
    const code = view && (names.flatMap((name) => methodOf(view, name) ?? [])[0] ?? view);
    return { methods: [verb.toUpperCase()], handlers: code ? [{ code }] : [], schemas: schemasOfView(view) };
  };
  const bound = arg(0, "actions")(made).flatMap(({ entries }) => entries ?? []);
  if (bound.length > 0) return bound.map(([verb, action]) => answer(verb, stringOf(action) ?? ""));

  const actions = inheritedActions(bases.filter((path) => path.endsWith("APIView")));
  const known = lastNames(bases, ["django", "rest_framework", "rest_framework_simplejwt"]);
  const inherited = GENERIC_VIEWS.flatMap(([name, verbs]) => (known.some((each) => name.test(each)) ? verbs : []));
  const answers = VERBS.filter((verb) => allows(view, verb)).flatMap((verb) => {
    const own = Object.entries(ACTIONS).flatMap(([action, its]) =>
      its === verb && actions.includes(action) ? action : [],
    );
    return own.length > 0 || inherited.includes(verb) || (view && methodOf(view, verb))
      ? answer(verb, verb, ...own)
      : [];
  });
  return answers.length > 0 ? answers : [answer("any", "dispatch")];
}

function methodsAllowedBy(decorator: Site): string[] {
  if (!isFrom(decorator.paths, ["django.views.decorators.http", "rest_framework.decorators"])) return [];
  const listed = itemsOf(arg(0, "http_method_names", "request_method_list")(decorator)).filter(({ code }) => !code);
  if (listed.length > 0) return methodsOf(eachTextOf(listed));
  return (
    { require_GET: ["GET"], require_POST: ["POST"], require_safe: ["GET"], api_view: ["GET"] }[decorator.name] ?? []
  );
}

/** Who answers which methods, for the view that a URL pattern is given. */
export function answersOfView(view: TracedValues): MethodHandlers[] {
  const made = asViewCall(view);
  if (made) return answersOfClass(made);
  const handlers = handlersOf(view);
  const methods = handlers.flatMap(({ code }) =>
    "decorators" in code ? code.decorators.flatMap(methodsAllowedBy) : [],
  );
  return [{ methods: methods.length > 0 ? methods : ["ANY"], handlers }];
}
