import { groupBy, preferring } from "../../../model/collections.ts";
import type { Code, Site, SourceFile, TracedValues, WrittenName } from "../../../model/linked.ts";
import { baseNameOf, folderOf } from "../../../model/paths.ts";
import type { Place } from "../../../model/services.ts";
import { type Actor, type Detection, fileOf, isSite, placeOf } from "../../detections.ts";
import { pluralize, singularize } from "../../names.ts";
import { originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { doubted, HOLE, isWhole, plain, type Text } from "../../text.ts";
import { callsAround, eachCall, entryOf, wordsOf } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productFiles } from "../shared/searches.ts";
import { eachName, filesByName, loading, nearTo, ownerAt, placeIn, rendering } from "../shared/templates.ts";
import { isBare, isOwnCall, isSymbol, keyword, macrosOf, methodOf, positional } from "./syntax.ts";

const VIEW = /(?:^|\/)app\/views\/((?:[^/]+\/)*[^/.]+)\.[^/]+$/;
const RENDERER = /(?:^|\/)app\/(?:controllers\/(.+)_controller|mailers\/(.+))\.rb$/;
const HELPER = /(^|\/)app\/helpers\/.*\.rb$/;
const COMPONENT = /(^|\/)app\/components\/.*\.rb$/;
const IN_APPLICATION = /(^|\/)app\/.*\.(rb|erb)$/;

const viewsByName = filesByName("Rails views by name", (path) => VIEW.exec(path)?.slice(1) ?? []);
const viewsByFolder = filesByName("Rails views by folder", (path) => VIEW.exec(path)?.slice(1).map(folderOf) ?? []);

const formatOf = (path: string): string | undefined => /\.(\w+)(\+\w+)?\.\w+$/.exec(path)?.[1];

/** By `formats:`, or by the block of `respond_to` that a call stands in, as in `format.json { render :show }`. */
function formatAskedFor(site: Site): string | undefined {
  const around = callsAround(site);
  return (
    wordsOf(keyword(site, "formats"))[0] ?? around[around.findIndex(({ name }) => name === "respond_to") - 1]?.name
  );
}

const prefixOf = ({ path }: SourceFile): string | undefined => RENDERER.exec(path)?.slice(1).find(Boolean);

/** The folders that a controller's or a mailer's views are looked for in: its own, and then those of its bases. */
const prefixesOf = (owner: Code): string[] => [owner, ...owner.ancestors].flatMap(({ file }) => prefixOf(file) ?? []);

/** The views of the first name that has any, one for each format. */
const firstViews = (from: SourceFile, names: string[]): string[] =>
  names.map((name) => nearTo(from, viewsByName(from.program, name))).find((paths) => paths.length > 0) ?? [];

/** A name without a folder is looked for in the current controller's. A view is taken to be its folder's controller's. */
function renderingView(by: Actor, prefixes: string[], name: Text, isPartial: boolean, at?: Place): Detection[] {
  const from = fileOf(by);
  const bare = name.value.replace(/^\/|\.[^/\0]*$/g, "");
  const file = isPartial ? bare.replace(/[^/]*$/, "_$&") : bare;
  const inFolders = bare.includes("/") && isPartial ? [] : prefixes.map((prefix) => `${prefix}/${file}`);
  const found = firstViews(from, bare.includes("/") ? [file, ...inFolders] : [...inFolders, file]);
  const format = (isSite(by) ? formatAskedFor(by) : undefined) ?? formatOf(from.path) ?? "html";
  if (found.length > 0 || bare.includes("/") || !isWhole(name))
    return rendering(
      by,
      name,
      preferring(found, (path) => formatOf(path) === format),
      at,
    );
  // A layout, a helper or a concern works for any controller.
  return rendering(by, doubted(name, "partial-path"), firstViews(from, [`${HOLE}/${file}`]), at);
}

const render: Emit<Site> = (site) => {
  const { file, owner } = site;
  const controller = owner?.kind === "class" ? owner : owner?.parent;
  const isController = /(^|\/)app\/(controllers|mailers)\//.test(file.path) || !isBare(site);
  const [, view] = VIEW.exec(file.path) ?? [];
  const isOnController = site.receiver.some(({ code }) => code && prefixOf(code.file));
  if (isOwnCall(site) || !(isBare(site) || isOnController)) return [];
  if (!view && !isController && !/(^|\/)app\/(helpers|components)\//.test(file.path)) return [];
  const prefixes = [...(view ? [folderOf(view)] : controller ? prefixesOf(controller) : []), "application"];
  const each = (term: TracedValues, isPartial: boolean, folders = prefixes): Detection[] =>
    textsOf(term).flatMap((name) => (name.value === HOLE ? [] : renderingView(site, folders, name, isPartial)));
  const [first = []] = positional(site);
  const layout = keyword(site, "layout").filter(({ literal }) => literal !== true);
  return [
    ...each(first, !isController),
    ...each([...keyword(site, "partial"), ...keyword(site, "spacer_template")], true),
    ...each([...keyword(site, "template"), ...keyword(site, "action")], false),
    ...(isController ? each(layout, false, ["layouts"]) : each(layout, true)),
  ];
};

/**
 * `render @orders` renders `orders/_order`, if the variable holds what it is named after. A string that spells a
 * partial's path is most likely handed on to be rendered.
 */
function mentioning(written: WrittenName, file: SourceFile): Detection[] {
  const name = written.kind === "record" ? `${pluralize(written.name)}/${singularize(written.name)}` : written.name;
  const paths = firstViews(file, [name.replace(/[^/]*$/, "_$&")]);
  const by = ownerAt(file, written.line);
  return paths.length > 0 ? rendering(by, plain(name, "conventional-name"), paths, placeIn(file, written)) : [];
}

/** The nearest class that declares a layout, or has one of its own name, decides. A symbol names a method that chooses. */
function layoutsOf(controller: Code): { name: Text; paths: string[] }[] {
  for (const each of [controller, ...controller.ancestors]) {
    const declared = macrosOf(each, "layout").flatMap((site) => {
      const [given = []] = positional(site);
      const chooser = isSymbol(given) ? methodOf(controller, wordsOf(given)[0] ?? "") : undefined;
      const isLimited = chooser || keyword(site, "only").length + keyword(site, "except").length > 0;
      return textsOf(chooser?.returned ?? given).map((text) => (isLimited ? doubted(text, "several-values") : text));
    });
    const found = (declared.length > 0 ? declared : [plain(prefixOf(each.file) ?? "")])
      .map((name) => ({
        name,
        paths: isWhole(name) ? firstViews(each.file, [`layouts/${name.value}`, name.value]) : [],
      }))
      .filter(({ paths }) => paths.length > 0);
    if (declared.length > 0 || found.length > 0) return found;
  }
  return [];
}

const rendersOther = (action: Code): boolean =>
  action.sites.some(
    (site) => site.name === "render" && [...positional(site), keyword(site, "action")].some((each) => each.length > 0),
  );

/** An action renders the views of its name, in their layout. A view needs no method to be an action. */
function implicitly(controller: Code): Detection[] {
  const { file } = controller;
  const prefixes = prefixesOf(controller);
  const actionOf = (path: string): string => baseNameOf(path).replace(/\..*/, "");
  const own = viewsByFolder(file.program, prefixes[0] ?? "").map(actionOf);
  const methods = controller.members.filter(({ kind, exported }) => kind === "method" && exported);
  const rendered = new Set(
    controller.members
      .flatMap(({ sites }) => sites.filter(({ name }) => name === "render"))
      .flatMap((site) => wordsOf([...positional(site).flat(), ...keyword(site, "action")])),
  );
  const layouts = layoutsOf(controller);
  const names = new Set([...methods.map(({ name }) => name), ...own.filter((name) => !name.startsWith("_"))]);
  return [...names].flatMap((action) => {
    const method = methodOf(controller, action);
    if (!method && rendered.has(action)) return [];
    const by = method?.parent === controller ? method : controller;
    const name = method && !rendersOther(method) ? plain(action) : plain(action, "conventional-name");
    const paths = firstViews(
      file,
      prefixes.map((prefix) => `${prefix}/${action}`),
    );
    const formats = new Set(paths.map(formatOf));
    return [
      ...paths.flatMap((path) => rendering(by, name, [path], placeOf(by))),
      ...layouts.flatMap((layout) =>
        layout.paths
          .filter((path) => formats.has(formatOf(path)))
          .flatMap((path) => rendering(by, doubted(layout.name, ...name.fallbacks), [path], placeOf(by))),
      ),
    ];
  });
}

/** A controller may leave a partial's name in a variable, for a view that it shares with others to render. */
const handedOver = (controller: Code): Detection[] =>
  controller.fields
    .flatMap(({ value }) => textsOf(entryOf(value, "partial")))
    .filter(isWhole)
    .flatMap((name) => renderingView(controller, prefixesOf(controller), doubted(name, "possible-link"), true))
    .filter((link) => link.is === "link" && !("registry" in link.to));

const classesIn = (file: SourceFile): Code[] =>
  file.symbols.filter(({ kind, parent }) => kind === "class" && parent?.kind !== "class");

/** Every helper module is mixed into every view, and so are the methods that a controller lends. */
const helpersByName = perProgram((program) => {
  const methodsIn = (file: SourceFile): Code[] => {
    if (HELPER.test(file.path))
      return file.symbols.filter(({ kind, parent }) => kind === "method" && parent?.kind === "namespace");
    if (!/(^|\/)app\/controllers\//.test(file.path)) return [];
    const lent = program.sitesNamed(file, new Set(["helper_method"])).flatMap(({ args }) => wordsOf(args.flat()));
    return lent.length > 0 ? file.symbols.filter(({ kind, name }) => kind === "method" && lent.includes(name)) : [];
  };
  const byName = groupBy(productFiles(program, "ruby").flatMap(methodsIn), ({ name }) => name);
  return { byName, names: new Set(byName.keys()) };
});

const callingEach = (site: Site, targets: Code[], isSure = targets.length === 1): Detection[] =>
  targets.map((target) => {
    const fallbacks = isSure ? [] : (["several-values"] as const);
    return {
      is: "link",
      kind: "call",
      by: site,
      to: { target },
      name: site.name,
      at: placeOf(site),
      fallbacks: [...fallbacks],
    };
  });

const helperCalls: Emit<SourceFile> = (file, program) => {
  const { byName, names } = helpersByName(program);
  const isInView = VIEW.test(file.path) || HELPER.test(file.path);
  const isOnHelpers = (site: Site): boolean =>
    isBare(site) ? isInView : originsOf(site.receiver).some(({ name }) => /^(helpers|view_context)$/.test(name));
  return (names.size > 0 ? program.sitesNamed(file, names) : [])
    .filter((site) => isOnHelpers(site) && !isOwnCall(site))
    .flatMap((site) => {
      const namesakes = byName.get(site.name) ?? [];
      const near = nearTo(
        file,
        namesakes.map((each) => each.file.path),
      );
      // One controller lends its method to its own views alone.
      const lenderOf = ({ file: home }: Code): string | undefined =>
        prefixOf(home)?.replace(/(^|\/)(application|base)$/, "");
      const isOffered = (each: Code): boolean => !lenderOf(each) || file.path.includes(`/views/${lenderOf(each)}/`);
      const targets = preferring(
        namesakes.filter((each) => near.includes(each.file.path)),
        isOffered,
      );
      return callingEach(site, targets, targets.length === 1 && targets.every(isOffered));
    });
};

const sidecarsOf = filesByName("Rails sidecars of", (path) => {
  const stem = /^((?:.*\/)?app\/components\/(?:[^/]+\/)*[^/.]+)\.[^/]*(?:erb|haml|slim)$/.exec(path)?.[1];
  return stem ? [`${stem}.rb`, `${folderOf(stem)}.rb`] : [];
});

/** A ViewComponent's template lies beside it, and runs as one of its methods. */
const sidecars: Emit<SourceFile> = (file, program) =>
  classesIn(file)
    .slice(0, 1)
    .flatMap((component) =>
      sidecarsOf(program, file.path).flatMap((path) => [
        ...rendering(component, plain(baseNameOf(path)), [path], placeOf(component)),
        ...(program.file(path)?.sites ?? []).filter(isBare).flatMap((site) => {
          const target = methodOf(component, site.name);
          return callingEach(site, target ? [target] : []);
        }),
      ]),
    );

/** An engine such as Devise takes its views from the application's folder of its name. */
const overrides: Emit<SourceFile> = (file, program) => {
  const gems = program.projects.flatMap(({ family, dependencies }) => (family === "ruby" ? dependencies : []));
  return gems.flatMap((gem) => {
    const paths = [...viewsByFolder(program, gem), ...viewsByFolder(program, `${gem}/${HOLE}`)];
    return paths.length > 0 ? loading(file, plain(gem, "conventional-name"), nearTo(file, paths)) : [];
  });
};

export const actionView: Framework = {
  id: "rails",
  label: "Rails",
  docs: "https://guides.rubyonrails.org/layouts_and_rendering.html",
  isPresent: ({ tree }) => tree.paths.some((path) => VIEW.test(path)),
  rules: [
    { id: "render", file: IN_APPLICATION, emit: eachCall("render render_to_string", render) },
    { id: "render", file: /\.(rb|erb)$/, emit: eachName(mentioning) },
    { id: "implicit-render", file: RENDERER, emit: (file) => classesIn(file).flatMap(implicitly) },
    { id: "render", file: RENDERER, emit: (file) => classesIn(file).flatMap(handedOver) },
    { id: "override", file: /(^|\/)config\/application\.rb$/, emit: overrides },
    { id: "helper", file: IN_APPLICATION, emit: helperCalls },
    { id: "component", file: COMPONENT, emit: sidecars },
  ],
};
