import { app, group, route } from "../../emit/http.ts";
import { arg, calledName, type Pick, property } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { routersOf, servedBy, withTraits } from "./handlers.ts";
import { ECHO as from } from "./packages.ts";

const on = /\.(New|NewWithConfig|Echo|Group|Host)(\(\))?\.\w+$/;
/** A group's prefix and a path are joined as they are written, with no slash between them. */
const added: typeof route = (parts) =>
  withTraits({ adjoins: true }, route({ ...parts, on: routersOf, keepsSlash: true }));
const field = (name: string): Pick => property(arg(0), name);

export const echo: Framework = {
  id: "echo",
  label: "Echo",
  docs: "https://pkg.go.dev/github.com/labstack/echo/v5#Echo",
  uses: [from],
  rules: [
    { id: "app", call: "New NewWithConfig", from, emit: app() },
    { id: "group", call: "Group", from, on, emit: group({ prefix: arg(0), parent: routersOf }) },
    // Middleware comes after the handler.
    {
      id: "route",
      call: "GET POST PUT PATCH DELETE HEAD OPTIONS CONNECT TRACE Any",
      from,
      on,
      emit: added({ method: calledName, path: arg(0), handler: servedBy(arg(1)) }),
    },
    {
      id: "route",
      call: "Add Match",
      from,
      on,
      emit: added({ method: arg(0), path: arg(1), handler: servedBy(arg(2)) }),
    },
    {
      id: "route",
      call: "AddRoute",
      from,
      on,
      emit: added({ method: field("Method"), path: field("Path"), handler: servedBy(field("Handler")) }),
    },
  ],
};
