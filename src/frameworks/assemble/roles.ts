import { by, groupBy } from "../../model/collections.ts";
import type { Code } from "../../model/linked.ts";
import type { Role } from "../../model/services.ts";
import { type Actor, fileOf, identify, isSite, ofKind, type Seen } from "../sightings.ts";
import { shown } from "../text.ts";
import type { Endpoint } from "./endpoints.ts";

const isCode = (actor: Actor): actor is Code => "kind" in actor;

/** A name for each handler that is written in place: what it handles, as its own file spells that. */
export function inlineNames(seen: Seen[]): Map<Code, string> {
  const named: [Actor, string][] = [
    ...ofKind(seen, "route").flatMap(({ handlers, methods, path }) =>
      handlers.map(({ code }): [Actor, string] => [code, `${methods.join(",")} ${shown(path) || "/"}`]),
    ),
    ...ofKind(seen, "message").map(({ by, name }): [Actor, string] => [by, `on ${shown(name).replace(/^.*[/:]/, "")}`]),
    ...ofKind(seen, "role").map(({ target, role, label }): [Actor, string] => [
      target,
      label ? `${role} ${label}` : role,
    ]),
  ];
  return new Map(named.filter((each): each is [Code, string] => isCode(each[0]) && !each[0].id).reverse());
}

function isReadable(target: Actor): boolean {
  const code = isSite(target) ? target.owner : isCode(target) ? target : undefined;
  return !code?.file.unreadLines.some((line) => code.startLine <= line && line <= code.endLine);
}

function roleOf(role: Role["role"], target: Actor, { at, rule }: Seen, label?: string): Role[] {
  if (!isReadable(target)) return [];
  const { id, file } = identify(target);
  // A decorator's evidence runs down to the name that it stands on.
  const isAbove =
    isCode(target) && fileOf(target).path === at.file && target.startLine <= at.line && at.line <= target.line;
  return [{ role, target: id, targetFile: file, rule, ...at, endLine: isAbove ? target.line : at.line, label }];
}

/** Every role once, by its first sighting. */
export function rolesOf(seen: Seen[], endpoints: Endpoint[]): Role[] {
  const served = groupBy(endpoints, ({ route }) => route);
  const routes = ofKind(seen, "route").flatMap((route) => {
    const labels = served.get(route)?.map(({ method, path }) => `${method} ${path}`) ?? [undefined];
    return route.handlers.flatMap(({ code }) => labels.flatMap((label) => roleOf("route", code, route, label)));
  });
  const others = ofKind(seen, "role").flatMap((each) => roleOf(each.role, each.target, each, each.label));
  const sorted = [...routes, ...others].sort(
    by(
      (role) => role.file,
      (role) => role.line,
      (role) => role.role,
      (role) => role.target,
      (role) => role.label ?? "",
      (role) => role.rule,
    ),
  );
  return [...groupBy(sorted, ({ role, target, label }) => `${role} ${target} ${label}`).values()].map(
    ([first]) => first as Role,
  );
}
