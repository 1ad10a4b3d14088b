import type { Code, Site, SourceFile, TracedValues, WrittenName } from "../../../model/linked.ts";
import type { Place } from "../../../model/services.ts";
import { type Actor, type Detection, fileOf, placeOf } from "../../detections.ts";
import { arg, codeOf } from "../../picks.ts";
import { settledTexts, stringOf, textsOf } from "../../read-text.ts";
import { documentsOf } from "../../readers/document.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { doubted, isWhole, plain, type Text } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import {
  eachName,
  filesByName,
  loading,
  namingRoutes,
  nearTo,
  placeIn,
  rendering,
  textsIn,
  using,
} from "../shared/templates.ts";
import { classNamed, methodOf, PHP_FILE } from "./syntax.ts";

const TWIG_FILE = /\.twig$/;
const KERNEL = /(?<=^|\/)src\/Kernel\.php$/;
const IN_FOLDER = /(?:^|\/)(?:templates|views)\/(.+\.twig)$/;
const OF_BUNDLE =
  /(?:^|\/)(?:templates\/bundles\/(\w+)Bundle|(\w+)Bundle\/(?:Resources\/views|templates))\/(.+\.twig)$/;

const templatesByName = filesByName("Twig templates by name", (path) => {
  const [, overridden, bundle, rest] = OF_BUNDLE.exec(path) ?? [];
  return rest ? [`@${overridden ?? bundle}/${rest}`] : (IN_FOLDER.exec(path)?.slice(1) ?? []);
});

/** A loader may be given any folder, under any namespace. */
const templatesByEnding = filesByName("Twig templates by ending", (path) =>
  TWIG_FILE.test(path) ? path.split("/").map((_, at, parts) => parts.slice(at).join("/")) : [],
);

/** These come with Symfony. */
const FORM_THEME = /^(form_(div|table)|(bootstrap|foundation|tailwind)_\w+)_layout\.html\.twig$/;

function renderingNamed(by: Actor, name: Text, at: Place): Detection[] {
  const from = fileOf(by);
  const others = (paths: string[]): string[] =>
    nearTo(
      from,
      paths.filter((path) => path !== from.path),
    );
  const exact = templatesByName(from.program, name.value.replace(/^\//, ""));
  if (exact.length > 0) return others(exact).length > 0 ? rendering(by, name, others(exact), at) : [];
  // A namespace that no folder here is named after is most likely an installed bundle's.
  const [, namespace, rest = name.value] = /^@!?(\w+)\/(.*)/s.exec(name.value) ?? [];
  const isInNamespace = (path: string): boolean => path.toLowerCase().includes(namespace?.toLowerCase() ?? "");
  const guessed = name.value.startsWith("@!")
    ? []
    : others(templatesByEnding(from.program, rest).filter(isInNamespace));
  if (guessed.length === 0 && (namespace || FORM_THEME.test(name.value))) return [];
  return rendering(by, doubted(name, "partial-path"), guessed, at);
}

const RENDERERS = `render renderView renderBlock renderBlockView renderForm stream display load template htmlTemplate
  textTemplate setTemplate Template`;

/** The ending of the name proves what the call is for, whatever object it is made on. */
const render: Emit<Site> = (matched) => {
  const read = (site: Site): Text[] =>
    [arg(0, "view", "name", "template")(site), site.args[1]].flatMap((each) => textsOf(each));
  const isTemplate = ({ value }: Text): boolean => TWIG_FILE.test(value);
  const isTraced = isFrom(matched.paths, ["Twig", "Symfony"]) && !read(matched).some(isTemplate);
  const found = isTraced
    ? settledTexts(matched, read, isWhole)
    : read(matched).map((text) => ({ site: matched, text }));
  return found
    .filter(({ text }) => isTemplate(text))
    .flatMap(({ site, text }) => renderingNamed(site.decorates ?? site, text, placeOf(site.blame)));
};

/** `[$this, 'price']`, `[Runtime::class, 'price']` or `$this->price(...)`. */
const calledBy = (term: TracedValues): Code | undefined =>
  term.map(({ items, code }) => (items ? methodOf(codeOf(items[0] ?? [])[0], stringOf(items[1])) : code)).find(Boolean);

const EXTENSIONS = ["Filter", "Function", "Test"].flatMap((kind) => [`Twig${kind}`, `AsTwig${kind}`]);

const offer: Emit<Site> = (site) => {
  const name = stringOf(arg(0, "name")(site));
  const target = site.decorates ?? calledBy(arg(1, "callable")(site));
  const registry = `twig ${site.name.replace(/.*Twig/, "").toLowerCase()}`;
  return name && target && isFrom(site.paths, "Twig") ? [{ is: "registration", registry, name, target }] : [];
};

/** For a string that spells a template's name, in a place that is not known to render it. */
const mentioning = (by: Actor, name: string, at: Place): Detection[] =>
  templatesByName(fileOf(by).program, name).length > 0 ? renderingNamed(by, plain(name, "possible-link"), at) : [];

const COMPONENTS = "twig component";

/** A component is named after its class, and its template after that name. */
const component: Emit<Site> = (site) => {
  const { decorates: target, file, paths } = site;
  if (!target || !isFrom(paths, "Symfony\\UX")) return [];
  const inFolder = /\/Components\/(.+)\.php$/.exec(file.path)?.[1]?.replaceAll("/", ":");
  const name = stringOf(arg(0, "name")(site)) ?? inFolder ?? target.name;
  const template = stringOf(arg(1, "template")(site)) ?? templateOfComponent(name);
  return [
    { is: "registration", registry: COMPONENTS, name, target },
    ...renderingNamed(target, plain(template), placeOf(site)),
  ];
};

const templateOfComponent = (name: string): string => `components/${name.replaceAll(":", "/")}.html.twig`;

/** A component may be a template alone. */
function usingComponent(written: WrittenName, file: SourceFile): Detection[] {
  const names =
    written.kind === "component" ? [written.name] : written.name === "component" ? (written.texts ?? []) : [];
  return names.flatMap((name) => [
    using(file, written, "call", { registry: COMPONENTS, name }, { name, optional: true }),
    ...templatesByName(file.program, templateOfComponent(name)).flatMap((path) =>
      rendering(file, plain(name), [path], placeIn(file, written)),
    ),
  ]);
}

function including(written: WrittenName, file: SourceFile): Detection[] {
  if (written.kind === "string") return mentioning(file, written.name, placeIn(file, written));
  const names = written.kind === "tag" ? /^(extends|include|embed|import|from|use)$/ : /^(include|source)$/;
  if (!/^(tag|function)$/.test(written.kind) || !names.test(written.name)) return [];
  return textsIn(written).flatMap((name) => renderingNamed(file, name, placeIn(file, written)));
}

function calling(written: WrittenName, file: SourceFile): Detection[] {
  const { kind, name, texts = [] } = written;
  if (kind === "function" && name === "controller") {
    const [owner = "", method = "__invoke"] = (texts[0] ?? "").replaceAll("\\\\", "\\").split("::");
    const target = methodOf(classNamed(file.program, owner, file.path), method);
    return target ? [using(file, written, "call", { target }, { name: target.name })] : [];
  }
  return /^(filter|function|test)$/.test(kind)
    ? [using(file, written, "call", { registry: `twig ${kind}`, name }, { optional: true })]
    : [];
}

const routes = (written: WrittenName, file: SourceFile): Detection[] =>
  written.kind === "function" && /^(path|url)$/.test(written.name) ? namingRoutes(file, written, "symfony route") : [];

const overridesUnder = filesByName(
  "Twig overrides under",
  (path) =>
    /^(.*?)templates\/bundles\/.*\.twig$/
      .exec(path)
      ?.slice(1)
      .map((root) => `${root}src/Kernel.php`) ?? [],
);

/** A bundle takes its templates from the application, where that has them. The error pages are among those. */
const overrides: Emit<SourceFile> = (file, program) =>
  overridesUnder(program, file.path).flatMap((path) => loading(file, plain(IN_FOLDER.exec(path)?.[1] ?? path), [path]));

/** Form themes, and the pages that a route shows without a controller. The kernel stands for the config that it loads. */
const configured: Emit<SourceFile> = (file, program) =>
  program.tree.paths
    .filter((path) => path.startsWith(file.path.replace(KERNEL, "config/")) && /\.ya?ml$/.test(path))
    .flatMap(
      (path) =>
        documentsOf(program)
          .text(path)
          .match(/(?<=^[^#\n]*[\s"'[])[\w/.-]+\.twig\b/gm) ?? [],
    )
    .flatMap((name) => mentioning(file, name, placeIn(file, { line: 1 })))
    .filter((link) => link.is === "link" && link.kind === "import");

export const twig: Framework = {
  id: "twig",
  label: "Twig",
  docs: "https://symfony.com/doc/current/templates.html",
  isPresent: ({ tree }) => tree.paths.some((path) => TWIG_FILE.test(path)),
  rules: [
    { id: "render", file: PHP_FILE, inTests: true, emit: eachCall(RENDERERS, render) },
    { id: "include", file: TWIG_FILE, emit: eachName(including) },
    { id: "extension", file: PHP_FILE, emit: eachCall(EXTENSIONS.join(" "), offer) },
    { id: "extension", file: TWIG_FILE, emit: eachName(calling) },
    { id: "component", file: PHP_FILE, emit: eachCall("AsTwigComponent AsLiveComponent", component) },
    { id: "component", file: TWIG_FILE, emit: eachName(usingComponent) },
    { id: "configured-template", file: KERNEL, emit: configured },
    { id: "named-route", file: TWIG_FILE, emit: eachName(routes) },
    { id: "override", file: KERNEL, emit: overrides },
  ],
};
