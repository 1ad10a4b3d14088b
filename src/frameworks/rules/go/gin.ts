import { app, group, route } from "../../emit/http.ts";
import { arg, calledName } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { routersOf, servedBy } from "./handlers.ts";
import { GIN as from } from "./packages.ts";

/** Middleware comes before the handler. */
const shared = { handler: servedBy(arg(-1)), on: routersOf, keepsSlash: true };

export const gin: Framework = {
  id: "gin",
  label: "Gin",
  docs: "https://pkg.go.dev/github.com/gin-gonic/gin#RouterGroup",
  uses: [from],
  rules: [
    { id: "app", call: "New Default", from, emit: app() },
    { id: "group", call: "Group", from, emit: group({ prefix: arg(0), parent: routersOf }) },
    {
      id: "route",
      call: "GET POST PUT PATCH DELETE HEAD OPTIONS Any",
      from,
      emit: route({ ...shared, method: calledName, path: arg(0) }),
    },
    {
      id: "route",
      call: "Handle Match",
      from,
      on: /^(?!.*\.Context\(\))/,
      emit: route({ ...shared, method: arg(0), path: arg(1) }),
    },
  ],
};
