import { preferring } from "../../../model/collections.ts";
import type { Code, Site, SourceFile, WrittenName } from "../../../model/linked.ts";
import type { Place } from "../../../model/services.ts";
import { type Actor, type Detection, fileOf, placeOf } from "../../detections.ts";
import { arg, codeOf, itemsOf, option, type Pick } from "../../picks.ts";
import { settledTexts, stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { doubted, isWhole, plain, type Text } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import { eachName, filesByName, loading, nearTo, placeIn, rendering, textsIn, using } from "../shared/templates.ts";
import { classNamed, facade, methodOf, PHP_FILE } from "./syntax.ts";

const VIEW = /(?:^|\/)[vV]iews\/(.+?)(?:\.blade)?\.php$/;
const OF_APPLICATION = /(^|\/)resources\/views\//;

const viewsByName = filesByName("Blade views by name", (path) => VIEW.exec(path)?.slice(1) ?? []);

const viewsNamed = (from: SourceFile, name: string): string[] =>
  preferring(nearTo(from, viewsByName(from.program, name.replaceAll(".", "/"))), (path) => OF_APPLICATION.test(path));

/** `shop::cart` is a package's view, which the application may have published a copy of. */
function renderingView(by: Actor, name: Text, at: Place, mayLack = false): Detection[] {
  const from = fileOf(by);
  const [namespace = "", rest] = name.value.split("::");
  if (rest === undefined) {
    const paths = viewsNamed(from, name.value);
    return paths.length > 0 || !mayLack ? rendering(by, name, paths, at) : [];
  }
  const published = viewsNamed(from, `vendor/${namespace}/${rest}`);
  const isInPackage = (path: string): boolean => path.toLowerCase().includes(`${namespace.toLowerCase()}/`);
  const packaged = viewsByName(from.program, rest.replaceAll(".", "/")).filter(isInPackage);
  if (published.length > 0) return rendering(by, name, published, at);
  return packaged.length > 0 ? rendering(by, doubted(name, "conventional-name"), packaged, at) : [];
}

function viewGivenTo({ name, paths, receiver }: Site): Pick | undefined {
  if (name === "Content") return isFrom(paths, "Illuminate") ? option("view", "html", "text", "markdown") : undefined;
  if (isFrom(paths, facade("Route"))) return name === "view" ? arg(1, "view") : undefined;
  const isOfFactory = isFrom(paths, [...facade("View"), "view", "Illuminate\\View", "Illuminate\\Contracts\\View"]);
  const isOfMail = isFrom(paths, ["Illuminate\\Mail", "Illuminate\\Notifications"]);
  if (/^(make|first)$/.test(name)) return isOfFactory ? arg(0, "view") : undefined;
  if (/^(markdown|text)$/.test(name)) return isOfMail ? arg(0, "view") : undefined;
  const isLaravels =
    receiver.length === 0 ? paths.includes("view") : isFrom(paths, ["Illuminate", "response", "Response"]);
  return isLaravels ? arg(0, "view") : undefined;
}

const view: Emit<Site> = (matched) => {
  const pick = viewGivenTo(matched);
  if (!pick) return [];
  const isChoice = pick(matched).some(({ items }) => items);
  const read = (site: Site): Text[] =>
    pick(site).flatMap((given) => itemsOf([given]).flatMap((each) => textsOf([each])));
  return settledTexts(
    matched,
    matched.name === "Content" || isChoice ? read : (site) => textsOf(pick(site)),
    isWhole,
  ).flatMap(({ site, text }) => renderingView(site, text, placeOf(site.blame), isChoice));
};

/** `Forms/TextInput.php` is `forms.text-input`. */
const tagOf = (path: string): string =>
  path
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, "-")
    .replaceAll("/", ".")
    .toLowerCase();

const LIVEWIRE = /(?:^|\/)Livewire\/(.+)\.php$/;
const classesByTag = {
  component: filesByName(
    "Blade component",
    (path) => /(?:^|\/)View\/Components\/(.+)\.php$/.exec(path)?.slice(1).map(tagOf) ?? [],
  ),
  livewire: filesByName("Blade livewire", (path) => LIVEWIRE.exec(path)?.slice(1).map(tagOf) ?? []),
};

const classIn = (file: SourceFile | undefined): Code | undefined => file?.symbols.find(({ kind }) => kind === "class");

/** A component is a class, or else a view of its name. One that is neither may be a package's. */
function component(kind: keyof typeof classesByTag, tag: string, written: WrittenName, file: SourceFile): Detection[] {
  const [at, last] = [placeIn(file, written), tag.replace(/.*\./, "")];
  const classes = nearTo(file, classesByTag[kind](file.program, tag));
  if (classes.length > 0)
    return loading(file, plain(tag), classes, at).flatMap((link, index) => {
      const owner = classIn(file.program.file(classes[index] as string));
      const targets = [owner, methodOf(owner, "__construct"), methodOf(owner, "render")].filter((each) => !!each);
      return [
        link,
        ...targets.map(
          (target): Detection => ({ ...link, kind: target === owner ? "reference" : "call", to: { target } }),
        ),
      ];
    });
  const folder = kind === "component" ? "components" : "livewire";
  const named = [tag, `${tag}.index`, `${tag}.${last}`].map((name) => viewsNamed(file, `${folder}.${name}`));
  const paths = named.find((each) => each.length > 0);
  return paths ? rendering(file, plain(tag), paths, at) : [];
}

const DIRECTIVES = "blade directive";

function namedInView(written: WrittenName, file: SourceFile): Detection[] {
  const { kind, name, texts = [] } = written;
  if (kind === "component" || kind === "livewire") return component(kind, name, written, file);
  if (name === "livewire") return texts.flatMap((tag) => component(name, tag, written, file));
  if (name === "inject") {
    const target = classNamed(file.program, (texts[0] ?? "").replaceAll("\\\\", "\\"), file.path);
    return target ? [using(file, written, "reference", { target }, { name: target.name })] : [];
  }
  if (!/^((include|extends|component)(If|When|Unless|First|Isolated)?|each)$/.test(name))
    return [using(file, written, "call", { registry: DIRECTIVES, name }, { optional: true })];
  return textsIn(written).flatMap((each) =>
    renderingView(file, each, placeIn(file, written), /(If|First)$/.test(name)),
  );
}

const directive: Emit<Site> = (site) => {
  const [name, target] = [stringOf(site.args[0]), codeOf(site.args[1] ?? [])[0] ?? site.owner];
  return name && target && isFrom(site.paths, [...facade("Blade"), "Illuminate\\View"])
    ? [{ is: "registration", registry: DIRECTIVES, name, target }]
    : [];
};

/** Without a `render` method, a Livewire component has the view of its name. */
const livewireView: Emit<SourceFile> = (file) => {
  const owner = classIn(file);
  const name = plain(`livewire.${tagOf(LIVEWIRE.exec(file.path)?.[1] ?? "")}`);
  return owner && !methodOf(owner, "render") ? renderingView(owner, name, placeOf(owner), true) : [];
};

const overridesUnder = filesByName(
  "Blade overrides under",
  (path) =>
    /^(.*?)resources\/views\/(?:errors\/\d\w\w|vendor\/.+)\.blade\.php$/
      .exec(path)
      ?.slice(1)
      .map((root) => `${root}bootstrap/app.php`) ?? [],
);

/** Laravel and its packages take their views from the application, where that has them. The error pages are among those. */
const overrides: Emit<SourceFile> = (file, program) =>
  overridesUnder(program, file.path).flatMap((path) => loading(file, plain(VIEW.exec(path)?.[1] ?? path), [path]));

export const blade: Framework = {
  id: "blade",
  label: "Blade",
  docs: "https://laravel.com/docs/12.x/blade",
  isPresent: ({ tree }) => tree.paths.some((path) => path.endsWith(".blade.php")),
  rules: [
    {
      id: "view",
      file: PHP_FILE,
      inTests: true,
      emit: eachCall("view make first markdown text Content assertViewIs", view),
    },
    { id: "view", file: LIVEWIRE, emit: livewireView },
    { id: "include", file: /\.blade\.php$/, emit: eachName(namedInView) },
    { id: "directive", file: PHP_FILE, emit: eachCall("directive if", directive) },
    { id: "override", file: /(^|\/)bootstrap\/app\.php$/, emit: overrides },
  ],
};
