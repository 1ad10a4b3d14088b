import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import { folderOf, foldersAbove, isInside, joinPath, relativeTo } from "../../../model/paths.ts";
import type { Actor, Detection, Link } from "../../detections.ts";
import { stringOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { buildOf, lineageOf } from "../shared/annotations.ts";

const MVC = "Microsoft.AspNetCore.Mvc";

const LIFE_CYCLE = /^(OnInitialized|OnParametersSet|OnAfterRender|SetParameters|ShouldRender|Dispose)(Async)?$/;
const PAGE_HANDLER = /^On(Get|Post|Put|Patch|Delete|Head|Options)(\p{Lu}|$)/u;

const classOf = (file: SourceFile | undefined): Code | undefined => file?.symbols.find(({ parent }) => !parent);

const calling = (by: Actor, target: Code, name = target.name): Link => ({
  is: "link",
  kind: "call",
  by,
  to: { target },
  name,
});

/** A Razor Page's paths follow its place under `Pages`, unless its template starts at the root. */
function pagePath(file: SourceFile, template: string): string {
  const inProject = relativeTo(file.path, buildOf(file));
  const [, area = "", page = ""] = /(?:Areas\/([^/]+)\/)?Pages\/(.*)\.cshtml$/.exec(inProject) ?? [];
  const base = /^~?\//.test(template) ? "" : joinPath(area, page.replace(/(^|\/)Index$/, ""));
  // A parameter's constraints and default are no part of the path.
  return `/${joinPath(base, template.replace(/^~/, "").replace(/\{\**(\w+)[^}]*\}+/g, "{$1}"))}`;
}

function screensOf(file: SourceFile): Detection[] {
  const target = classOf(file);
  return file.writtenNames.flatMap(({ kind, name, line }): Detection[] =>
    target && kind === "page"
      ? [{ is: "role", role: "screen", target, label: pagePath(file, name), at: { file: file.path, line } }]
      : [],
  );
}

/** The nearest method of each name that fits, in a class and its bases. */
function methodsNamed(code: Code, pattern: RegExp): Code[] {
  const methods = lineageOf(code).flatMap(({ members }) =>
    members.filter(({ kind, name }) => kind === "method" && pattern.test(name)),
  );
  return methods.filter((method) => methods.find(({ name }) => name === method.name)?.parent === method.parent);
}

function lifeCycleOf(file: SourceFile): Detection[] {
  const component = classOf(file);
  return component ? methodsNamed(component, LIFE_CYCLE).map((method) => calling(component, method)) : [];
}

function handlersOf(file: SourceFile): Detection[] {
  const page = classOf(file);
  if (!page || !file.writtenNames.some(({ kind }) => kind === "page")) return [];
  const models = page.member("Model").flatMap(({ instanceOf }) => instanceOf ?? []);
  return (models.length > 0 ? models : [page])
    .flatMap((model) => methodsNamed(model, PAGE_HANDLER))
    .flatMap((method) => (method.exported ? calling(page, method) : []));
}

/** The view that a name means from a file: by its path, or else in the first of some folders, and then the shared ones. */
function viewNamed(from: SourceFile, name: string, nearest: string[]): Code | undefined {
  const root = buildOf(from);
  const area = /^.*?\bAreas\/[^/]+/.exec(from.path)?.[0];
  const shared = [area, root].flatMap((each) =>
    each === undefined ? [] : ["Views/Shared", "Pages/Shared"].map((folder) => joinPath(each, folder)),
  );
  const folders = /^~?\//.test(name) ? [root] : [...nearest, ...shared];
  const file = `${name.replace(/^~|\.cshtml$/g, "")}.cshtml`;
  return classOf(folders.map((folder) => from.program.file(joinPath(folder, file))).find(Boolean));
}

/** A page also looks in the folders above its own. */
const foldersFor = (file: SourceFile): string[] =>
  /(^|\/)Pages\//.test(file.path)
    ? foldersAbove(file.path).filter((folder) => /(^|\/)Pages(\/|$)/.test(folder))
    : [folderOf(file.path)];

function viewsUsedBy(file: SourceFile): Detection[] {
  const view = classOf(file);
  if (!view) return [];
  const written = file.writtenNames.flatMap(({ kind, name, line }): Detection[] => {
    const target = kind === "view" ? viewNamed(file, name, foldersFor(file)) : undefined;
    return target ? [{ ...calling(view, target), at: { file: file.path, line } }] : [];
  });
  // A name with `_` is by custom that of a partial view or a layout, which start with nothing.
  const starts = view.name.startsWith("_") || /\/Components\//.test(file.path) ? [] : foldersAbove(file.path);
  const root = buildOf(file);
  const started = starts
    .filter((folder) => isInside(folder, root))
    .flatMap((folder) => classOf(file.program.file(joinPath(folder, "_ViewStart.cshtml"))) ?? []);
  return [...written, ...started.map((start) => calling(view, start))];
}

function partialView(site: Site): Detection[] {
  const name = stringOf(site.args[0]);
  const target = name === undefined ? undefined : viewNamed(site.file, name, foldersFor(site.file));
  return target ? [calling(site, target, site.name)] : [];
}

/** `View()` in an action renders the view of the action's name, and in a view component its `Default`. */
function renderedView(site: Site): Detection[] {
  const [action, owner] = [site.owner, site.owner?.parent];
  if (!action || !owner) return [];
  const isComponent = isFrom(owner.outsideBases, `${MVC}.ViewComponent`);
  const own = owner.name.replace(/(?<=.)(Controller|ViewComponent)$/, "");
  const [given] = site.args;
  const written = stringOf(given);
  const name = written ?? (isComponent ? "Default" : action.name.replace(/(?<=.)Async$/, ""));
  const root = /^.*?\bAreas\/[^/]+/.exec(site.file.path)?.[0] ?? buildOf(site.file);
  const target =
    isComponent && !/^~?\//.test(name)
      ? viewNamed(site.file, `Components/${own}/${name}`, [])
      : viewNamed(site.file, name, [joinPath(root, "Views", own)]);
  // An argument of unknown type may be another view's name, and not the model.
  const mayBeName = given !== undefined && written === undefined && !given.some(({ instanceOf }) => instanceOf);
  return target ? [{ ...calling(site, target, site.name), fallbacks: mayBeName ? ["conventional-name"] : [] }] : [];
}

function inView(file: SourceFile): Detection[] {
  const partials = new Set(["Partial", "PartialAsync", "RenderPartial", "RenderPartialAsync"]);
  const sites = file.program.sitesNamed(file, partials).filter(({ receiverName }) => receiverName === "Html");
  return [...viewsUsedBy(file), ...sites.flatMap(partialView)];
}

export const razor: Framework = {
  id: "razor",
  label: "Razor",
  docs: "https://learn.microsoft.com/aspnet/core/mvc/views/razor",
  isPresent: ({ tree }) => tree.paths.some((path) => /\.(razor|cshtml)$/.test(path)),
  rules: [
    { id: "page", file: /\.(razor|cshtml)$/, emit: screensOf },
    { id: "life-cycle", file: /\.razor$/, emit: lifeCycleOf },
    { id: "page-handler", file: /\.cshtml$/, emit: handlersOf },
    { id: "view", file: /\.cshtml$/, emit: inView },
    { id: "view", call: "View PartialView", from: [MVC, "Controller", "ViewComponent"], emit: renderedView },
  ],
};
