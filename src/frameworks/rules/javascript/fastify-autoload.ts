import { groupBy } from "../../../model/collections.ts";
import type { LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { baseNameOf, folderOf, isInside, joinPath, relativeTo } from "../../../model/paths.ts";
import { arg, memberOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { HOLE, joined, plain, type Text } from "../../text.ts";

export const AUTOLOAD = ["@fastify/autoload", "fastify-autoload"];

export interface Loaded {
  plugin: TracedValues;
  prefix: Text[];
}

/** The folder that `join(__dirname, "routes")` names, where the first part is taken for the file's own folder. */
function folderIn(term: TracedValues, file: SourceFile): string | undefined {
  const [call] = originsOf(term);
  const parts =
    call && isFrom(call.paths, ["node:path", "desm"]) ? call.args.slice(1).map((each) => stringOf(each)) : [];
  if (call?.args[0]?.some(({ paths }) => isFrom(paths, "process.cwd"))) return undefined;
  const [written] = textsOf(term).map(({ value }) => /^\0(\/[^\0]*)$/.exec(value)?.[1]);
  const steps = parts.length > 0 ? parts : [written];
  return steps.every((step) => step !== undefined)
    ? joinPath(folderOf((call?.file ?? file).path), ...steps)
    : undefined;
}

const isIndex = ({ path }: SourceFile): boolean => /^index\.[cm]?[jt]s$/.test(baseNameOf(path));

/** The plugins that a call of `register` loads from a folder. See https://github.com/fastify/fastify-autoload. */
export function autoloaded(site: Site, program: LinkedProgram): Loaded[] {
  const isLoader = arg(0)(site).some(({ paths }) => isFrom(paths, AUTOLOAD));
  const option = (name: string): TracedValues => memberOf(arg(1)(site), name);
  const root = isLoader ? folderIn(option("dir"), site.file) : undefined;
  if (root === undefined) return [];
  const isSet = (name: string, value: boolean): boolean => option(name).some(({ literal }) => literal === value);
  const files = program.files.filter(
    ({ path, test }) => !test && isInside(path, root) && /(?<!\.d)\.[cm]?[jt]s$/.test(path) && path !== site.file.path,
  );
  const chosen = [...groupBy(files, ({ path }) => folderOf(path)).values()].flatMap((siblings) =>
    siblings.some(isIndex) ? siblings.filter(isIndex) : siblings,
  );
  const given = [option("prefix"), memberOf(option("options"), "prefix").filter((each) => stringOf([each]))];
  const above = given.map((each) => textsOf(each)).filter((texts) => texts.length > 0);
  return chosen.map((file) => {
    const plugin = file.exported("default");
    const exported = (name: string): string | undefined =>
      stringOf(file.exported(name)) ?? stringOf(memberOf(plugin, name));
    const folders = folderOf(relativeTo(file.path, root));
    const named = isSet("routeParams", true) ? folders.replace(/(?<=^|\/)_/g, ":") : folders;
    const isRewritten = option("dirNameRoutePrefix").some(({ code }) => code);
    const own = exported("autoPrefix") ?? (isSet("dirNameRoutePrefix", false) ? "" : isRewritten ? HOLE : named);
    const override = exported("prefixOverride");
    return { plugin, prefix: override === undefined ? joined([...above, [plain(own)]], "/") : [plain(override)] };
  });
}
