import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile, WrittenName } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { snakeCase } from "../../names.ts";
import { codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { HOLE, plain } from "../../text.ts";
import { callsIn } from "../shared/conventions.ts";
import { perProgram, saved } from "../shared/memos.ts";
import { addressOf, codeAt, symbolsByKey } from "../shared/searches.ts";
import { eachName, filesByName, loading, nearTo, placeIn, using } from "../shared/templates.ts";
import { isModel, labelAround } from "./django-apps.ts";
import { basePathsOf, calleePathsOf, importableAs, OWN_DJANGO } from "./dotted-names.ts";
import { renderingIfPresent, TEMPLATE_FILE } from "./templates.ts";

const LIBRARY = /(?:^|\/)templatetags\/(.+)\.py$/;
const OWN_BUILTINS = ["defaulttags", "defaultfilters", "loader_tags"].map((name) => `django.template.${name}`);

const librariesByName = filesByName(
  "Django libraries by name",
  (path) => LIBRARY.exec(path)?.[1]?.replaceAll("/", ".").split(" ") ?? [],
);

/** The function that a call registers, as a decorator or by hand, and the name that it gives it. */
export function registeredBy(site: Site): { name: string; target: Code } | undefined {
  const [target] = site.decorates ? [site.decorates] : codeOf(site.args.flat());
  const given = site.args.map(stringOf).find(Boolean);
  const name = stringOf(site.option("name")) ?? (site.name === "inclusion_tag" ? undefined : given) ?? target?.name;
  return target && name ? { name, target } : undefined;
}

/** A library's tags and filters, each by its kind and name. */
const offeredBy = saved("Django tags and filters", (program, path): [key: string, address: string][] => {
  const library = program.file(path);
  return (library ? callsIn(program, library, "filter tag simple_tag simple_block_tag inclusion_tag") : [])
    .filter((site) => isFrom(calleePathsOf(site), "django.template"))
    .flatMap((site): [key: string, address: string][] => {
      const found = registeredBy(site);
      return found ? [[`${site.name === "filter" ? "filter" : "tag"} ${found.name}`, addressOf(found.target)]] : [];
    });
});

/** The libraries that the `TEMPLATES` setting lists under `builtins` and `libraries`. */
const configuredLibraries = saved("Django configured libraries", (program) =>
  program.files
    .filter(({ path, dialect }) => dialect === "python" && path.includes("settings"))
    .flatMap((file) =>
      file.writtenNames.flatMap(({ name, within = [] }) => {
        const isListed = within.includes("builtins") || within.includes("libraries");
        const library = isListed && within[0] === "TEMPLATES" ? importableAs(name, file) : undefined;
        return library ? { path: library.path, name: within.at(-1) } : [];
      }),
    ),
);

const librariesNamed = (name: string, program: LinkedProgram): string[] => [
  ...configuredLibraries(program).flatMap((each) => (each.name === name ? each.path : [])),
  ...librariesByName(program, name),
];

/** A template sees the built-in libraries, and those that it has loaded so far. The last one wins. */
const tagsAndFilters: Emit<SourceFile> = (file, program) => {
  const builtins = [
    ...OWN_BUILTINS.flatMap((name) => importableAs(name, file)?.path ?? []),
    ...librariesNamed("builtins", program),
  ];
  const offeredIn = (paths: string[]): [string, string][] => paths.flatMap((path) => offeredBy(program, path));
  const visible = new Map(offeredIn(builtins).map(([key, address]) => [key, [address]]));
  return file.writtenNames.flatMap((written) => {
    const { kind, name, texts } = written;
    if (kind !== "library") {
      const targets = codeAt(program, visible.get(`${kind} ${name}`) ?? []);
      const fallbacks = targets.length > 1 ? ["several-values" as const] : [];
      return targets.map((target) => using(file, written, "call", { target }, { fallbacks }));
    }
    const paths = nearTo(file, librariesNamed(name, program));
    const taken = offeredIn(paths).filter(([key]) => !texts || texts.includes(key.replace(/^\w+ /, "")));
    for (const [key, same] of groupBy(taken, ([each]) => each))
      visible.set(key, [...new Set(same.map(([, address]) => address))]);
    return paths.length > 0 ? loading(file, plain(name), paths, placeIn(file, written)) : [];
  });
};

const modelMembers = symbolsByKey("Django model members", "python", (file) =>
  (/(^|\/)models(\.py$|\/)/.test(file.path) ? file.symbols : [])
    .filter(({ parent }) => parent && isModel(parent))
    .map((code) => [code.name, code]),
);

const MOST_NAMESAKES = 3;

/**
 * `{{ order.total }}`. Nothing says what a template's variable holds, so this goes by names: the model that the variable
 * is named after, or else the few that have such a method.
 */
function readingModel(written: WrittenName, file: SourceFile): Detection[] {
  const namesakes = written.kind === "attribute" ? modelMembers(file.program, written.name) : [];
  const ofVariable = namesakes.filter(({ parent }) => snakeCase(parent?.name ?? "") === written.within?.[0]);
  const isMethod = ({ kind }: Code): boolean => kind === "method" || kind === "property";
  const isDistinct = namesakes.length <= MOST_NAMESAKES && written.name.includes("_");
  const targets = ofVariable.length > 0 ? ofVariable : namesakes.filter((each) => isDistinct && isMethod(each));
  return targets.map((target) =>
    using(file, written, target.kind === "method" ? "call" : "reference", { target }, { fallbacks: ["possible-link"] }),
  );
}

const SUFFIXES: [view: RegExp, suffix: string][] = [
  [/\.(Create|Update)View$/, "_form"],
  [/\.DeleteView$/, "_confirm_delete"],
  [/\.(Date)?DetailView$/, "_detail"],
  [/\.ListView$/, "_list"],
  [/\.ArchiveIndexView$/, "_archive"],
  [/\.YearArchiveView$/, "_archive_year"],
  [/\.MonthArchiveView$/, "_archive_month"],
  [/\.WeekArchiveView$/, "_archive_week"],
  [/\.DayArchiveView$/, "_archive_day"],
];

/** Without a `template_name`, a generic view renders `app/model_suffix.html`. */
const defaultTemplate: Emit<Code> = (view) => {
  const bases = basePathsOf(view).filter((path) => path.startsWith("django.views"));
  const suffix = SUFFIXES.find(([name]) => bases.some((path) => name.test(path)))?.[1];
  const isNamed = view.member("template_name").length > 0 || view.member("get_template_names").length > 0;
  if (!suffix || isNamed) return [];
  const queries = [
    ...view.member("queryset"),
    ...codeOf(view.member("get_queryset")).flatMap(({ returned }) => returned),
  ];
  const [model] = [...codeOf(view.member("model")), ...queries.flatMap(({ holders }) => holders.filter(isModel))];
  const ending = stringOf(view.member("template_name_suffix")) ?? suffix;
  // Where the model is out of sight, it is taken to be one of the view's own application.
  const name = `${labelAround((model ?? view).file)}/${model?.name.toLowerCase() ?? HOLE}${ending}.html`;
  return renderingIfPresent(view, plain(name));
};

/** Django's own views and pages take these from the project, where it has them. */
const OVERRIDES =
  /(?:^|\/)templates\/((?:40[034]|403_csrf|500)\.html|(?:admin|registration|flatpages|rest_framework|account|socialaccount|django\/forms)\/.+)$/;

const overridingTemplates = perProgram((program) =>
  program.files.filter(
    ({ path, dialect, test }) =>
      dialect === "jinja" && !test && OVERRIDES.test(path) && !OWN_DJANGO.test(path.replace(/templates\/.*/, "")),
  ),
);

const overrides: Emit<Code> = (setting, program) =>
  nearTo(
    setting.file,
    overridingTemplates(program).map(({ path }) => path),
  ).flatMap((path) => loading(setting, plain(OVERRIDES.exec(path)?.[1] ?? "", "conventional-name"), [path]));

export const tagRules: Rule[] = [
  { id: "template-tag", file: TEMPLATE_FILE, inTests: true, emit: tagsAndFilters },
  { id: "template-variable", file: TEMPLATE_FILE, emit: eachName(readingModel) },
  { id: "default-template", symbol: ({ kind, name }) => kind === "class" && name !== "Meta", emit: defaultTemplate },
  { id: "default-template", symbol: ({ name, parent }) => name === "TEMPLATES" && !parent, emit: overrides },
];
