import { groupBy } from "../../../model/collections.ts";
import type { Fallback } from "../../../model/grounding.ts";
import type { Site, SourceFile, WrittenName } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { arg } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { HOLE, plain } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import { eachName, ownerAt, patternOf, placeIn } from "../shared/templates.ts";
import { importableAs, namedBy, namingModules } from "./dotted-names.ts";
import { moduleNameOf, PYTHON_FILE } from "./picks.ts";

const SETTING = /^[A-Z][A-Z\d_]+(\.(append|insert|extend)\(\))?$/;
const SETTINGS_FILE = /settings|(^|\/)(conf|config|celeryconfig)(\/|\.py$)/;
/** The calls that import what a string names. */
const IMPORTER =
  /(^|\.)(import_string|import_from_string|perform_import|resolve_name|patch(\.(multiple|dict))?|setattr|from_object|config_from_object|include|uvicorn\.run)\(\)$/;
/** A logger is named after a module, and loads none. `import_module` is read as an import already. */
const NO_USE =
  /(^|\.)(getLogger|get_logger|assert(No)?Logs|import_module|startswith|endswith)\(\)$|^(loggers?|filename|\w*_APPS)\b/;

function isLoaded({ within = [], name }: WrittenName, file: SourceFile): boolean {
  const [last = ""] = within.slice(-1);
  if (IMPORTER.test(last) || within[0] === "pytest_plugins") return true;
  if (/^(include|imports)$/.test(last)) return within.some((each) => each.endsWith("Celery()"));
  if (/^os\.environ\b/.test(last)) return name.includes("settings");
  const isOverride = within.some((each) => /settings\(\)$/.test(each));
  return (isOverride || SETTINGS_FILE.test(file.path)) && within.some((each) => SETTING.test(each));
}

function linksOf(written: WrittenName, file: SourceFile): Detection[] {
  const { kind, name, line, within = [] } = written;
  if (name.includes("/") || within.some((each, at) => NO_USE.test(each) && at === within.length - 1)) return [];
  const named = namedBy(name, file);
  if (!named) return [];
  const { module, code, hasRest, exists } = named;
  const [isSure, at] = [isLoaded(written, file), placeIn(file, written)];
  // A host's name or a model's label may start with a package's name too.
  const isOfCode = /\..+\.[A-Z]\w+$/.test(name) || within.includes("context_processors");
  if (!exists) return isSure && isOfCode ? namingModules(file, plain(name), [], at) : [];
  const isAssigned =
    kind !== "key" && within.length > 0 && !within.some((each) => each.endsWith("()")) && name.split(".").length > 2;
  if (!code && (kind === "key" || !(isSure || (isAssigned && !hasRest)))) return [];
  const fallbacks: Fallback[] = isSure ? [] : ["possible-link"];
  const modules = isSure || isAssigned ? namingModules(file, plain(name, ...fallbacks), [module.path], at) : [];
  if (!code) return modules;
  const by = ownerAt(file, line);
  return [...modules, { is: "link", kind: "reference", by, to: { target: code }, name: code.name, at, fallbacks }];
}

/** Most of the modules that fit must be siblings, where a pattern says nothing of its start, as in `{}.formats`. */
const SIBLINGS = 2 / 3;

function modulesFitting(pattern: string, from: SourceFile): SourceFile[] {
  const { program } = from;
  const known = pattern.split(".").filter((part) => part && !part.includes(HOLE));
  if (known.length === 0) return [];
  const fits = patternOf(pattern, pattern.startsWith(HOLE) ? ".+" : "\\w+");
  const found = program.files
    .filter(({ path, test }) => !test && PYTHON_FILE.test(path) && known.every((part) => path.includes(part)))
    .map((file) => ({ file, name: moduleNameOf(file, program) }))
    .filter(({ file, name }) => fits.test(name) && importableAs(name, from) === file);
  if (!pattern.startsWith(HOLE) || known.length > 1) return found.map(({ file }) => file);
  const families = groupBy(found, ({ name }) => name.split(".").slice(0, -2).join("."));
  return [...families.values()].flatMap((each) =>
    each.length >= SIBLINGS * found.length ? each.map(({ file }) => file) : [],
  );
}

/** `import_module(f"shop.plugins.{name}")` may load any module that fits. */
const computedImport: Emit<Site> = (site) =>
  textsOf(site.paths.includes("importlib.import_module") ? arg(0, "name")(site) : [])
    .filter(({ value }) => value.includes(HOLE))
    .flatMap((text) => {
      const paths = modulesFitting(text.value, site.file).map(({ path }) => path);
      return namingModules(site, text, paths);
    });

export const namedCode: Framework = {
  id: "python",
  label: "Python",
  docs: "https://docs.python.org/3/library/pkgutil.html#pkgutil.resolve_name",
  rules: [
    {
      id: "dotted-path",
      file: PYTHON_FILE,
      inTests: true,
      emit: eachName(linksOf),
    },
    { id: "computed-import", file: PYTHON_FILE, emit: eachCall("import_module", computedImport) },
  ],
};
