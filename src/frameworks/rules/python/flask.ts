import type { Site } from "../../../model/linked.ts";
import { app, group, methodsOf, mount, route, router } from "../../emit/http.ts";
import { arg, calledName, codeOf, decorated, handlersOf, option, type Pick, receiver } from "../../picks.ts";
import { settledTexts, textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { isWhole } from "../../text.ts";
import { constructions, routersAt, routersOf } from "./picks.ts";
import { asViewCall, type MethodHandlers, verbsOf } from "./views.ts";

const from = "flask";
const on = /\.(Flask|Blueprint)(\(\))?\.\w+$/;

/** The view may come from the same caller as the path does. */
const routes =
  (answers: Pick<MethodHandlers[]>, path: Pick): Emit<Site> =>
  (matched, program) =>
    settledTexts(matched, (site) => textsOf(path(site)), isWhole).flatMap(({ site, text }) =>
      answers(site).flatMap(({ methods, handlers }) =>
        route({
          method: () => methods,
          path: () => ({ ...text, waitsFor: [] }),
          handler: () => handlers,
          on: routersOf,
          keepsSlash: true,
        })(site, program),
      ),
    );

function answersOfRule(site: Site): MethodHandlers[] {
  const view = arg(2, "view_func")(site);
  const listed = site.option("methods");
  const [viewClass] = codeOf(asViewCall(view)?.receiver ?? []);
  const verbs = viewClass ? verbsOf(viewClass) : [];
  const wanted = methodsOf(listed.length > 0 ? listed : viewClass?.member("methods"));
  if (verbs.length > 0) return verbs.filter(({ methods }) => wanted.length === 0 || wanted.includes(methods[0] ?? ""));
  const dispatch = viewClass?.member("dispatch_request") ?? [];
  const handlers = viewClass && dispatch.length === 0 ? [{ code: viewClass }] : handlersOf(viewClass ? dispatch : view);
  return [{ methods: wanted.length > 0 ? wanted : [listed.length > 0 ? "ANY" : "GET"], handlers }];
}

export const flask: Framework = {
  id: "flask",
  label: "Flask",
  docs: "https://flask.palletsprojects.com/en/stable/blueprints/",
  uses: [from],
  rules: [
    ...constructions("app", from, "Flask", app()),
    ...constructions("router", from, "Blueprint", router({ prefix: arg(5, "url_prefix") })),
    {
      id: "mount",
      call: "register_blueprint",
      from,
      emit: mount({
        parent: routersOf,
        child: routersAt(arg(0, "blueprint")),
        prefix: option("url_prefix"),
        replaces: true,
      }),
    },
    {
      id: "route",
      call: "route",
      from,
      on,
      emit: route({
        method: option("methods"),
        defaultMethod: "GET",
        path: arg(0, "rule"),
        handler: decorated,
        on: routersOf,
        keepsSlash: true,
      }),
    },
    {
      id: "route",
      call: "get post put patch delete",
      from,
      on,
      emit: route({ method: calledName, path: arg(0, "rule"), handler: decorated, on: routersOf, keepsSlash: true }),
    },
    { id: "route", call: "add_url_rule", from, on, emit: routes(answersOfRule, arg(0, "rule")) },
  ],
};

export const flaskRestful: Framework = {
  id: "flask-restful",
  label: "Flask-RESTful",
  docs: "https://flask-restful.readthedocs.io/en/latest/api.html",
  uses: ["flask_restful"],
  rules: [
    ...constructions(
      "group",
      "flask_restful",
      "Api",
      group({ prefix: arg(1, "prefix"), parent: routersAt(arg(0, "app")) }),
    ),
    {
      id: "mount",
      call: "init_app",
      from: "flask_restful",
      emit: mount({ child: routersAt(receiver), parent: routersAt(arg(0, "app")) }),
    },
    {
      id: "route",
      call: "add_resource",
      from: "flask_restful",
      emit: (site, program) =>
        site.args
          .slice(1)
          .flatMap((_, at) => routes((each) => codeOf(arg(0)(each)).flatMap(verbsOf), arg(at + 1))(site, program)),
    },
  ],
};
