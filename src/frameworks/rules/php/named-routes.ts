import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import type { Place } from "../../../model/services.ts";
import type { Detection } from "../../detections.ts";
import { arg, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { HOLE, isWhole } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import { facade, PHP_FILE } from "./syntax.ts";

type Registry = "laravel route" | "symfony route";

export const namedRoute = (
  registry: Registry,
  name: string | undefined,
  target: Code | SourceFile | undefined,
  at: Place,
): Detection[] => (name && target && !name.includes(HOLE) ? [{ is: "registration", registry, name, target, at }] : []);

const usesOf =
  (registry: Registry, takesName: (site: Site) => boolean): Emit<Site> =>
  (site) =>
    (takesName(site) ? textsOf(arg(0, "name", "route")(site)) : []).filter(isWhole).map(({ value, fallbacks }) => ({
      is: "link",
      kind: "reference",
      by: site,
      to: { registry, name: value },
      fallbacks,
    }));

const LARAVEL_URLS = [
  ...["URL", "Redirect", "Response"].flatMap(facade),
  ...["UrlGenerator", "Redirector"].map((name) => `Illuminate\\Routing\\${name}`),
  "Illuminate\\Contracts\\Routing",
];

/** A request's `route` gives a parameter, and takes no route's name. */
function takesLaravelName(site: Site): boolean {
  if (site.receiver.length === 0) return site.paths.some((path) => path === "route" || path === "to_route");
  if (isFrom(site.paths, LARAVEL_URLS)) return true;
  const isHelper = originsOf(site.receiver).some(({ paths }) =>
    paths.some((path) => /^(redirect|url|response)$/.test(path)),
  );
  return isHelper || (site.name.startsWith("assert") && isFrom(site.paths, "Illuminate"));
}

export const laravelRouteUses: Rule = {
  id: "named-route",
  file: PHP_FILE,
  inTests: true,
  emit: eachCall(
    "route to_route signedRoute temporarySignedRoute redirectToRoute assertRedirectToRoute assertRedirectToSignedRoute",
    usesOf("laravel route", takesLaravelName),
  ),
};

const takesSymfonyName = ({ name, paths }: Site): boolean =>
  isFrom(paths, name === "generate" ? "Symfony\\Component\\Routing" : "Symfony\\Bundle\\FrameworkBundle");

export const symfonyRouteUses: Rule = {
  id: "named-route",
  file: PHP_FILE,
  inTests: true,
  emit: eachCall("generate generateUrl redirectToRoute", usesOf("symfony route", takesSymfonyName)),
};
