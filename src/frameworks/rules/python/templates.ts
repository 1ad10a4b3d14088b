import { preferring } from "../../../model/collections.ts";
import type { Site, SourceFile, WrittenName } from "../../../model/linked.ts";
import { folderOf, joinPath } from "../../../model/paths.ts";
import type { Place } from "../../../model/services.ts";
import { type Actor, type Detection, fileOf, placeOf } from "../../detections.ts";
import { arg, itemsOf, option, type Pick } from "../../picks.ts";
import { settledTexts, textsOf } from "../../read-text.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { edited, HOLE, isWhole, plain, type Text } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import { eachName, filesByName, loading, nearTo, ownerAt, placeIn, rendering, textsIn } from "../shared/templates.ts";
import { calleePathsOf } from "./dotted-names.ts";
import { PYTHON_FILE } from "./picks.ts";

// Django's loaders and Jinja's look a name up in each folder of templates.

const pathsBelow = (folder: RegExp) => (path: string) =>
  [...path.matchAll(folder)].map((found) => path.slice(found.index + found[0].length));

const belowTemplates = pathsBelow(/(?<=^|\/)(?:templates|jinja2)\//g);
const templatesByName = filesByName("Python templates by name", (path) =>
  PYTHON_FILE.test(path) ? [] : belowTemplates(path),
);

/** A loader may be given any folder, so a name may be the end of a template's path. */
const templatesByEnding = filesByName("Python templates by ending", (path) =>
  !PYTHON_FILE.test(path) && /(^|\/)templates\/|\.(jinja2?|j2)$/.test(path)
    ? path.split("/").map((_, at, parts) => parts.slice(at).join("/"))
    : [],
);

const isForJinja = (path: string): boolean => /(^|\/)jinja2\//.test(path);

/** These come with Django and its best-known packages. */
const INSTALLED = /^(admin|admin_doc|auth|django|registration|rest_framework|sitemap(_index)?\.xml)\b/;

function pathsNamed(from: SourceFile, name: string, find = templatesByName): string[] {
  // A template that extends its own name means the one that it overrides.
  const others = find(from.program, name).filter((path) => path !== from.path);
  const near = nearTo(from, others);
  return from.dialect === "jinja" ? preferring(near, (path) => isForJinja(path) === isForJinja(from.path)) : near;
}

export function renderingNamed(by: Actor, name: Text, at?: Place): Detection[] {
  const from = fileOf(by);
  const paths = pathsNamed(from, name.value);
  if (paths.length > 0) return rendering(by, name, paths, at);
  if (INSTALLED.test(name.value) || templatesByName(from.program, name.value).includes(from.path)) return [];
  const guessed = { ...name, fallbacks: [...name.fallbacks, "partial-path" as const] };
  return rendering(by, guessed, pathsNamed(from, name.value, templatesByEnding), at);
}

/** For a name that a framework makes up, and that need not exist. */
export const renderingIfPresent = (by: Actor, name: Text, at?: Place): Detection[] =>
  pathsNamed(fileOf(by), name.value).length > 0 ? renderingNamed(by, name, at) : [];

const first = arg(0, "template_name", "template_name_or_list", "template_name_list", "template", "name", "filename");
const second = arg(1, "template_name", "template");

/** Starlette's takes the request first, and took the name first before. */
const ofResponse: Pick = (site) =>
  [option("name", "template")(site), ...site.args.slice(0, 2)].find((term) =>
    textsOf(itemsOf(term)).some(({ value }) => value !== HOLE),
  ) ?? second(site);

const RENDERERS: Record<string, Pick> = {
  render: second,
  TemplateResponse: ofResponse,
  SimpleTemplateResponse: first,
  render_to_string: first,
  render_template: first,
  stream_template: first,
  get_template: first,
  select_template: first,
  get_or_select_template: first,
  get_template_attribute: first,
  inclusion_tag: first,
  as_view: option("template_name"),
};
const LIBRARIES = ["django", "flask", "quart", "jinja2", "starlette", "fastapi"];

function isRenderer(site: Site): boolean {
  const paths = calleePathsOf(site);
  // A template has a `render` too, which takes its context.
  return isFrom(paths, site.name === "render" ? "django.shortcuts" : LIBRARIES);
}

const render: Emit<Site> = (matched) => {
  const pick = RENDERERS[matched.name];
  if (!pick || !isRenderer(matched)) return [];
  const read = (site: Site): Text[] =>
    site.args.length + site.optionNames.length > 0 ? textsOf(itemsOf(pick(site))) : [];
  // Of several names to choose from, only one need exist.
  const isChoice = pick(matched).some(({ items }) => items);
  return settledTexts(matched, read, isWhole).flatMap(({ site, text }) =>
    (isChoice ? renderingIfPresent : renderingNamed)(site.decorates ?? site, text, placeOf(site.blame)),
  );
};

const HOLDS_TEMPLATE = /^\w*template\w*$/i;
const FILE_CALL = /(^|\.)(open|join|joinpath|Path|write\w*|endswith|path|re_path|route|get|post|redirect)\(\)$/;

/** A string that spells a template's name is a use of it. It is a sure one under a name such as `template_name`. */
function mentioning(written: WrittenName, file: SourceFile): Detection[] {
  const { name, line, within = [] } = written;
  const last = within.at(-1) ?? "";
  if (FILE_CALL.test(last) || pathsNamed(file, name).length === 0) return [];
  const isSure = HOLDS_TEMPLATE.test(last) || last.endsWith(".assertTemplateUsed()");
  const owner = ownerAt(file, line);
  // What a class's attribute names is rendered by the class.
  const by = "kind" in owner && /^(field|constant|variable)$/.test(owner.kind) ? (owner.parent ?? owner) : owner;
  return renderingNamed(by, isSure ? plain(name) : plain(name, "possible-link"), placeIn(file, written));
}

/** Of the files of Python's family, all that are not its code. */
export const TEMPLATE_FILE = /(?<!\.py[iw]?)$/;

function including(written: WrittenName, file: SourceFile): Detection[] {
  if (written.kind !== "tag" || !/^(extends|include|import|from)$/.test(written.name)) return [];
  const folder = folderOf(belowTemplates(file.path)[0] ?? "");
  const fromRoot = (name: string): string => (/^\.\.?\//.test(name) ? joinPath(folder, name) : name);
  return textsIn(written).flatMap((name) => renderingNamed(file, edited(name, fromRoot), placeIn(file, written)));
}

const staticFilesByName = filesByName("Python static files by name", pathsBelow(/(?<=^|\/)static\//g));

/** A static file that isn't there may be built, or come with a package. */
function loadingStatic(file: SourceFile, name: Text, at: Place): Detection[] {
  const paths = isWhole(name) ? nearTo(file, staticFilesByName(file.program, name.value)) : [];
  return paths.length > 0 ? loading(file, name, paths, at) : [];
}

/** `{% static "cart.js" %}`, or a script that a form's `Media` lists. */
function staticFiles(written: WrittenName, file: SourceFile): Detection[] {
  const { kind, name, within = [] } = written;
  const isListed = within.some((each) => /^(js|css)$|(^|\.)static\(\)$/.test(each));
  const names =
    isListed && kind === "string" ? [plain(name)] : name === "static" && kind !== "library" ? textsIn(written) : [];
  return names.flatMap((each) => loadingStatic(file, each, placeIn(file, written)));
}

export const templateRules: Rule[] = [
  { id: "render", file: PYTHON_FILE, inTests: true, emit: eachCall(Object.keys(RENDERERS).join(" "), render) },
  {
    id: "template-name",
    file: PYTHON_FILE,
    inTests: true,
    emit: eachName(mentioning),
  },
  { id: "include", file: TEMPLATE_FILE, inTests: true, emit: eachName(including) },
  { id: "static-file", file: /./, emit: eachName(staticFiles) },
];
