import { Limit } from "../../../model/limits.ts";
import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import { isInside } from "../../../model/paths.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { codeOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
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
import { perProgram, savedPaths } from "../shared/memos.ts";
import { attribute, joinedAddress } from "./picks.ts";
import { settingText } from "./properties.ts";

const from = ["javax.ws.rs", "jakarta.ws.rs"];
const VERBS = "GET POST PUT PATCH DELETE HEAD OPTIONS";
const LOCATORS = new Limit(4, "nested JAX-RS locators");

const pathsOn = (code: Code): Text[] => annotationsOf(code, "Path", from).flatMap((site) => textsOf(attribute()(site)));

const applications = perProgram((program) => sitesIn(program, "java", "ApplicationPath", from));
const descriptors = savedPaths("servlet descriptors", (path) => path.endsWith("WEB-INF/web.xml"));

function rootPathOf(file: SourceFile): Text[] {
  const [all, build] = [applications(file.program), buildOf(file)];
  const own = all.filter((site) => buildOf(site.file) === build);
  const paths = own.flatMap((site) => textsOf(attribute()(site)));
  const set = settingText(
    file,
    "quarkus.rest.path",
    "quarkus.resteasy.path",
    "quarkus.resteasy-reactive.path",
    "spring.jersey.application-path",
  );
  const known = paths.length > 0 ? paths : set;
  // A deployment descriptor may map the servlet anywhere, and of several applications any may hold the resource.
  const isOpen =
    known.length > 1 || (known.length === 0 && descriptors(file.program).some((path) => isInside(path, build)));
  const parts = [
    settingText(file, "quarkus.http.root-path", "server.servlet.context-path"),
    isOpen ? [plain(HOLE)] : known,
  ];
  return joined(
    parts.filter((texts) => texts.length > 0),
    "/",
  ).map((text) => ({ ...text, value: text.value.replace(/\/\*$/, "") }));
}

interface Operation {
  method: Code;
  verb: Site;
  paths: Text[];
}

/** The class of what a locator returns counts. Where that is out of sight, its declared type stands in. */
function locatedBy({ type, returned }: Code): Code[] {
  const actual = codeOf(returned);
  return actual.length > 0 ? actual : codeOf([...type, ...type.flatMap(({ typeArguments }) => typeArguments.flat())]);
}

/** A resource's methods, and those of the resources that its locators give. */
function operationsOf(resource: Code, above: Code[] = []): Operation[] {
  return methodsWithOverridden(resource).flatMap((group) => {
    // A method with any annotation of its own inherits none.
    const annotated = group.find(({ decorators }) => decorators.some(({ paths }) => isFrom(paths, from)));
    if (!annotated) return [];
    const [[method], own, verbs] = [group, pathsOn(annotated), annotationsOf(annotated, VERBS, from)];
    if (verbs.length > 0) return verbs.map((verb) => ({ method, verb, paths: own.length > 0 ? own : [plain("")] }));
    const located = (own.length > 0 ? locatedBy(method) : []).filter(
      (each) => each !== resource && !above.includes(each),
    );
    return LOCATORS.reach(above.length + 1, located)
      .flatMap((each) => operationsOf(each, [...above, resource]))
      .map((operation) => ({ ...operation, paths: joined([own, operation.paths], "/") }));
  });
}

const clientMarks = (code: Code): Site[] =>
  annotationsOf(code, "RegisterRestClient", "org.eclipse.microprofile.rest.client");

function resourceRoutes(resource: Code): Detection[] {
  const prefix = joined([rootPathOf(resource.file), nearest(lineageOf(resource), pathsOn)], "/");
  const routes = operationsOf(resource).flatMap(({ method, verb, paths }) =>
    paths.map(
      (path): Detection => ({
        is: "route",
        methods: [verb.name],
        path,
        handlers: [{ code: method }],
        on: [resource],
        at: placeOf(verb),
      }),
    ),
  );
  return [{ is: "router", kind: "app", node: resource, prefix }, ...routes];
}

function clientRequests(client: Code): Detection[] {
  const base = clientMarks(client).flatMap((site) => textsOf(site.option("baseUri")));
  const own = pathsOn(client);
  return operationsOf(client).flatMap(({ method, verb, paths }) =>
    joinedAddress([base, own.length > 0 ? own : [plain("")], paths]).map(
      (url): Detection => ({
        is: "request",
        method: verb.name,
        url,
        by: method,
        at: placeOf(verb),
      }),
    ),
  );
}

export const jaxRs: Framework = {
  id: "jax-rs",
  label: "JAX-RS",
  docs: "https://jakarta.ee/specifications/restful-ws/3.1/jakarta-restful-ws-spec-3.1#resources",
  uses: from,
  rules: [
    {
      id: "route",
      symbol: (code) =>
        isConcrete(code) &&
        nearest(lineageOf(code), pathsOn).length > 0 &&
        nearest(lineageOf(code), clientMarks).length === 0,
      emit: resourceRoutes,
    },
    {
      id: "request",
      symbol: (code) => code.kind === "interface" && clientMarks(code).length > 0,
      emit: clientRequests,
    },
  ],
};
