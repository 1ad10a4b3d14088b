import { app, mount, route, router } from "../../emit/http.ts";
import { arg, calledName, decorated, nodes, option } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

const from = "fastapi";
const on = /\.(FastAPI|APIRouter)\b/;

export const fastapi: Framework = {
  id: "fastapi",
  label: "FastAPI",
  docs: "https://fastapi.tiangolo.com/reference/apirouter/",
  uses: [from],
  rules: [
    { id: "app", call: "FastAPI", from, emit: app() },
    { id: "router", call: "APIRouter", from, emit: router({ prefix: option("prefix") }) },
    {
      id: "mount",
      call: "include_router",
      from,
      emit: mount({ child: nodes(arg(0, "router")), prefix: option("prefix") }),
    },
    {
      id: "route",
      call: "get post put patch delete head options trace",
      from,
      on,
      where: (site) => site.decorates !== undefined,
      emit: route({ method: calledName, path: arg(0, "path"), handler: decorated, keepsSlash: true }),
    },
  ],
};
