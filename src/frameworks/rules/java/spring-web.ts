import type { Code, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { methodIn, methodsOf } from "../../emit/http.ts";
import { arg, codeOf, option, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Framework, isFrom, startsWithPath } from "../../rule.ts";
import { HOLE, joined, plain, type Text } from "../../text.ts";
import {
  annotationsOf,
  buildOf,
  isConcrete,
  lineageOf,
  methodsWithOverridden,
  nearest,
  sitesIn,
} from "../shared/annotations.ts";
import { perProgram } from "../shared/memos.ts";
import { attribute, configured } from "./picks.ts";
import { settingText } from "./properties.ts";

const MAPPINGS = "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping";
const EXCHANGES = "HttpExchange GetExchange PostExchange PutExchange PatchExchange DeleteExchange";
const CONTROLLERS = "Controller RestController";
const WEB = "org.springframework.web";
const from = [WEB, "org.springframework.stereotype"];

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

export function contextPathOf(file: SourceFile): Text[][] {
  return [
    settingText(file, "server.servlet.context-path", "server.context-path", "spring.webflux.base-path"),
    settingText(file, "spring.mvc.servlet.path"),
  ].filter((texts) => texts.length > 0);
}

const pathPrefixes = perProgram((program) => sitesIn(program, "java", "addPathPrefix", WEB));

/** Whether a predicate takes a controller. Nothing where it is code of the project's own. */
function takes(predicate: TracedValues, controller: Code): boolean | undefined {
  const [made] = originsOf(predicate).filter(({ paths }) => isFrom(paths, `${WEB}.method.HandlerTypePredicate`));
  if (made?.name === "forAnyHandlerType") return true;
  if (made?.name === "forBasePackage")
    return made.args.some((name) => startsWithPath(controller.file.packageName ?? "", stringOf(name) ?? HOLE));
  const types = made?.args.flat() ?? [];
  if (made?.name === "forAssignableType") return codeOf(types).some((type) => lineageOf(controller).includes(type));
  if (made?.name !== "forAnnotation") return undefined;
  const names = types.flatMap(
    ({ instanceOf, paths }) => instanceOf?.name ?? /(\w+)\W*$/.exec(paths[0] ?? "")?.[1] ?? [],
  );
  // Every controller is a `@Controller`, if only through another annotation.
  const marks = lineageOf(controller).flatMap((each) => [...each.decorators, ...mergedAnnotations(each, CONTROLLERS)]);
  return names.includes("Controller") || marks.some(({ name }) => names.includes(name));
}

/** The first prefix that the configuration gives a controller. */
function configuredPrefix(controller: Code): Text[][] {
  for (const site of pathPrefixes(controller.file.program)) {
    const isTaken = buildOf(site.file) === buildOf(controller.file) && takes(site.args[1] ?? [], controller);
    if (isTaken !== false) return [isTaken ? configured(arg(0))(site) : [plain(HOLE)]];
  }
  return [];
}

function controllerRoutes(controller: Code): Detection[] {
  const [shared] = nearest(lineageOf(controller), mappingsOf);
  const prefix = joined(
    [...contextPathOf(controller.file), ...configuredPrefix(controller), shared?.paths ?? [plain("")]],
    "/",
  );
  const routes = methodsWithOverridden(controller).flatMap((group) =>
    nearest(group, mappingsOf)
      .slice(0, 1)
      .flatMap(({ site, methods, paths }) => {
        const all = [...(shared?.methods ?? []), ...methods];
        return paths.map(
          (path): Detection => ({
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
