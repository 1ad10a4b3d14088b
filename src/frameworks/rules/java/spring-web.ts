import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import { methodIn, methodsOf } from "../../emit/http.ts";
import { codeOf, option } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import type { Sighting } from "../../sightings.ts";
import { joined, plain, type Text } from "../../text.ts";
import {
  annotationsOf,
  isConcrete,
  lineageOf,
  methodsWithOverridden,
  nearest,
  placeOf,
} from "../shared/annotations.ts";
import { attribute, configured } from "./picks.ts";
import { settingText } from "./properties.ts";

const MAPPINGS = "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping";
const EXCHANGES = "HttpExchange GetExchange PostExchange PutExchange PatchExchange DeleteExchange";
const CONTROLLERS = "Controller RestController";
const from = ["org.springframework.web", "org.springframework.stereotype"];

/** Spring also sees the annotations that stand on one of the project's own. */
function mergedAnnotations(code: Code, names: string): Site[] {
  const own = annotationsOf(code, names, from);
  if (own.length > 0) return own;
  return codeOf(code.decorators.flatMap(({ callee }) => callee)).flatMap((meta) =>
    // An attribute of its own may be an alias that changes the path.
    names === CONTROLLERS || meta.members.length === 0 ? annotationsOf(meta, names, from) : [],
  );
}

export interface Mapping {
  site: Site;
  /** None where any is served. */
  methods: string[];
  paths: Text[];
}

export function mappingsOf(code: Code): Mapping[] {
  return mergedAnnotations(code, `${MAPPINGS} ${EXCHANGES}`).map((site) => {
    const paths = configured(attribute("path", "url"))(site);
    const named = methodIn(site.name);
    return {
      site,
      methods: named ? [named] : methodsOf(option("method")(site)),
      paths: paths.length > 0 ? paths : [plain("")],
    };
  });
}

function contextPathOf(file: SourceFile): Text[][] {
  return [
    settingText(file, "server.servlet.context-path", "server.context-path", "spring.webflux.base-path"),
    settingText(file, "spring.mvc.servlet.path"),
  ].filter((texts) => texts.length > 0);
}

function controllerRoutes(controller: Code): Sighting[] {
  const [shared] = nearest(lineageOf(controller), mappingsOf);
  const prefix = joined([...contextPathOf(controller.file), shared?.paths ?? [plain("")]], "/");
  const routes = methodsWithOverridden(controller).flatMap((group) =>
    nearest(group, mappingsOf)
      .slice(0, 1)
      .flatMap(({ site, methods, paths }) => {
        const all = [...(shared?.methods ?? []), ...methods];
        return paths.map(
          (path): Sighting => ({
            is: "route",
            methods: all.length > 0 ? all : ["ANY"],
            path,
            handlers: [{ code: group[0] }],
            on: [controller],
            at: placeOf(site),
          }),
        );
      }),
  );
  return [{ is: "router", kind: "app", node: controller, prefix }, ...routes];
}

export const springWeb: Framework = {
  id: "spring",
  label: "Spring",
  docs: "https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-requestmapping.html",
  uses: from,
  rules: [
    {
      id: "route",
      symbol: (code) =>
        isConcrete(code) &&
        code.decorators.length > 0 &&
        nearest(lineageOf(code), (each) => mergedAnnotations(each, CONTROLLERS)).length > 0,
      emit: controllerRoutes,
    },
  ],
};
