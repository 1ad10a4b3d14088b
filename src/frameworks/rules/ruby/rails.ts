import type { Code, LinkedProgram, Site } from "../../../model/linked.ts";
import { joinPath } from "../../../model/paths.ts";
import { snakeCase } from "../../names.ts";
import { codeOf, originsOf } from "../../picks.ts";
import type { Emit, Framework } from "../../rule.ts";
import { callsIn, eachCall } from "../shared/conventions.ts";
import { callbacks } from "./rails-callbacks.ts";
import { Mapper } from "./rails-mapper.ts";
import { ROOT_SCOPE } from "./rails-scope.ts";
import { fullName, inherits, isTrue, macrosOf, RUBY_FILE } from "./syntax.ts";

export const isEngine = (code: Code): boolean => inherits(code, /^Rails\.Engine$/);

/** The module that an engine keeps its controllers and tables under. */
export const isolatedBy = (engine: Code): Code | undefined =>
  codeOf(macrosOf(engine, "isolate_namespace").flatMap(({ args }) => args[0] ?? []))[0];

/** An application's initialisers may reopen `Rails`, which then seems to be the project's own. */
function isApplication({ receiver }: Site): boolean {
  const isRails = ({ paths, code }: Site["receiver"][number]): boolean =>
    paths.includes("Rails") || (code?.kind === "namespace" && fullName(code) === "Rails");
  return (
    originsOf(receiver).some((call) => call.name === "application" && call.receiver.some(isRails)) ||
    receiver.some(({ code, paths }) =>
      code ? inherits(code, /^Rails\.Application$/) : paths.some((path) => /^\w+\.Application$/.test(path)),
    )
  );
}

function isApiOnly(program: LinkedProgram, root: string): boolean {
  const file = program.file(joinPath(root, "config/application.rb"));
  return !!file && callsIn(program, file, "api_only").some(({ args: [value = []] }) => isTrue(value));
}

const routes: Emit<Site> = (site, program) => {
  const [table] = site.block ? originsOf(site.receiver).filter(({ name }) => name === "routes") : [];
  const engine = table && codeOf(table.receiver).find(isEngine);
  if (!table || !(engine || isApplication(table))) return [];
  const root = /^(.*)\/(config|lib)\//.exec(site.file.path)?.[1] ?? "";
  const isolated = engine && isolatedBy(engine);
  const mapper = new Mapper(program, { root, on: engine && [engine], isApi: isApiOnly(program, root) });
  mapper.readBlock(site, { ...ROOT_SCOPE, module: isolated ? snakeCase(fullName(isolated)).replaceAll(".", "/") : "" });
  return engine ? [{ is: "router", kind: "router", node: engine }, ...mapper.sightings] : mapper.sightings;
};

export const rails: Framework = {
  id: "rails",
  label: "Rails",
  docs: "https://guides.rubyonrails.org/routing.html",
  rules: [{ id: "route", file: RUBY_FILE, emit: eachCall("draw append prepend", routes) }, callbacks],
};
