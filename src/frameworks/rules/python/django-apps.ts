import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { baseNameOf, folderOf, joinPath } from "../../../model/paths.ts";
import type { Detection } from "../../detections.ts";
import { arg, itemsOf, option } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { plain } from "../../text.ts";
import { eachCall, wordsOf } from "../shared/conventions.ts";
import { perProgram, saved } from "../shared/memos.ts";
import { filesByName, nearTo, ownerAt, placeIn } from "../shared/templates.ts";
import { basePathsOf, calleePathsOf, importableAs, namedBy, namingModules } from "./dotted-names.ts";
import { PYTHON_FILE } from "./picks.ts";
import { methodOf } from "./views.ts";

// Django finds an application's modules by where they lie in it, and its models and migrations by its label.

const DISCOVERED =
  /^(?:(.*)\/)?(?:(?:apps|models|admin)(?:\/__init__)?|(?:templatetags|migrations|management\/commands)\/[^_/][^/]*)\.py$/;
const MIGRATION = /^(?:(.*)\/)?migrations\/([^/]+)\.py$/;
const COMMAND = /(?:^|\/)management\/commands\/([^_/][^/]*)\.py$/;
const MODELS = /^(?:(.*?)\/)??models(?:\.py$|\/)/;

const discoveredFiles = saved("Django discovered files", ({ files }) =>
  files.map(({ path }) => path).filter((path) => DISCOVERED.test(path)),
);

const discoveredIn = perProgram((program) =>
  groupBy(discoveredFiles(program), (path) => DISCOVERED.exec(path)?.[1] ?? ""),
);

const isConfig = (code: Code): boolean => code.kind === "class" && isFrom(basePathsOf(code), "django.apps");

const configsIn = (program: LinkedProgram, folder: string): Code[] =>
  program.file(joinPath(folder, "apps.py"))?.symbols.filter(isConfig) ?? [];

const labelOf = (program: LinkedProgram, folder: string): string =>
  configsIn(program, folder)
    .map((config) => stringOf(config.member("label")))
    .find(Boolean) ?? baseNameOf(folder);

const partsOf = (by: SourceFile, folder: string, line: number): Detection[] =>
  (discoveredIn(by.program).get(folder) ?? []).flatMap((path) =>
    namingModules(by, plain(path.slice(folder.length + 1, -".py".length)), [path], placeIn(by, { line })),
  );

/** An application with a config class has its parts loaded from there, so the settings stay short. */
const installed: Emit<SourceFile> = (file, program) =>
  file.writtenNames
    .filter(({ within = [] }) => /^[A-Z_]*_APPS\b/.test(within[0] ?? ""))
    .flatMap((written): Detection[] => {
      const { module, code, exists } = namedBy(written.name, file) ?? {};
      if (!module || !exists) return [];
      const [folder, at] = [folderOf(module.path), placeIn(file, written)];
      const configs = code ? [code] : configsIn(program, folder);
      const by = ownerAt(file, written.line);
      return [
        ...namingModules(file, plain(written.name), [module.path], at),
        ...configs.map(
          (target): Detection => ({ is: "link", kind: "reference", by, to: { target }, name: target.name, at }),
        ),
        ...(configs.length === 0 && module.path.endsWith("/__init__.py") ? partsOf(file, folder, written.line) : []),
      ];
    });

const configured: Emit<SourceFile> = (file) =>
  file.symbols.filter(isConfig).flatMap((config) => {
    const home = importableAs(stringOf(config.member("name")) ?? "", file);
    return partsOf(file, folderOf((home ?? file).path), config.line);
  });

const migrationsByName = filesByName("Django migrations by name", (path) => MIGRATION.exec(path)?.slice(2) ?? []);

const dependencies: Emit<SourceFile> = (file, program) => {
  const migration = file.symbols.find(({ name, kind }) => name === "Migration" && kind === "class");
  if (!migration || !isFrom(basePathsOf(migration), "django.db.migrations")) return [];
  return itemsOf([...migration.member("dependencies"), ...migration.member("run_before")]).flatMap((pair) => {
    const [label, name = ""] = pair.items ? wordsOf([pair]) : [];
    const isOfApp = (path: string): boolean => labelOf(program, MIGRATION.exec(path)?.[1] ?? "") === label;
    const paths = nearTo(file, migrationsByName(program, name).filter(isOfApp));
    const isOwn = label === labelOf(program, MIGRATION.exec(file.path)?.[1] ?? "");
    // Another application's may be installed, and a squashed one may be gone.
    return paths.length > 0 || isOwn
      ? namingModules(file, plain(`${label}.${name}`), paths, placeIn(file, migration))
      : [];
  });
};

const commandsByName = filesByName("Django commands by name", (path) => COMMAND.exec(path)?.slice(1) ?? []);

const callCommand: Emit<Site> = (site, program) => {
  const name = isFrom(calleePathsOf(site), "django.core.management") && stringOf(arg(0, "command_name")(site));
  const paths = name ? nearTo(site.file, commandsByName(program, name)) : [];
  return namingModules(site, plain(name || ""), paths).flatMap((link): Detection[] => {
    const module = "target" in link.to ? (link.to.target as SourceFile) : undefined;
    const command = module?.symbols.find((each) => each.name === "Command");
    const target = command && (methodOf(command, "handle") ?? command);
    return target ? [{ ...link, kind: "call", to: { target } }] : [];
  });
};

export const isModel = (code: Code): boolean =>
  code.kind === "class" &&
  !code.parent &&
  basePathsOf(code).some((path) => /^django\..*\.(Model|Abstract(Base)?User)$/.test(path));

export const labelAround = ({ program, path }: SourceFile): string =>
  labelOf(program, MODELS.exec(path)?.[1] ?? folderOf(path));

const MODEL = "django model";

const modelNames: Emit<SourceFile> = (file) =>
  file.symbols.filter(isModel).map((target) => {
    return { is: "registration", registry: MODEL, name: `${labelAround(file)}.${target.name}`.toLowerCase(), target };
  });

function namingModel(by: Site | Code, written: string | undefined): Detection[] {
  if (!written || written === "self") return [];
  const name = (written.includes(".") ? written : `${labelAround(by.file)}.${written}`).toLowerCase();
  const to = { registry: MODEL, name };
  return [{ is: "link", kind: "reference", by, to, name: written.replace(/.*\./, ""), optional: true }];
}

/** A migration sees models as they were, and not the classes of today. */
const lazyModel: Emit<Site> = (site) => {
  if (MIGRATION.test(site.file.path) || !isFrom(calleePathsOf(site), "django")) return [];
  const given: TracedValues[] =
    site.name === "get_model" ? [] : [arg(0, "to")(site), option("through", "sender")(site)];
  const pair = site.name === "get_model" ? wordsOf([...arg(0, "app_label")(site), ...arg(1, "model_name")(site)]) : [];
  return [...given.map(stringOf), pair.join(".")].flatMap((name) => namingModel(site, name));
};

const tasksByPackage = filesByName(
  "Django tasks by package",
  (path) => /^(.*)\/tasks(?:\/__init__)?\.py$/.exec(path)?.slice(1) ?? [],
);

/** Without a list of packages, Celery looks in each installed application. */
export const discoveredTasks: Emit<Site> = (site, program) => {
  const listed = wordsOf(arg(0, "packages")(site)).flatMap((name) => importableAs(name, site.file) ?? []);
  const folders = listed.length > 0 ? listed.map(({ path }) => folderOf(path)) : [...discoveredIn(program).keys()];
  const name = listed.length > 0 ? plain("tasks") : plain("tasks", "conventional-name");
  const paths = folders.flatMap((folder) => tasksByPackage(program, folder));
  return nearTo(site.file, paths).flatMap((path) => namingModules(site, name, [path]));
};

export const applicationRules: Rule[] = [
  { id: "installed-app", file: PYTHON_FILE, inTests: true, emit: installed },
  { id: "installed-app", file: /(^|\/)apps\.py$/, emit: configured },
  { id: "migration-dependency", file: MIGRATION, emit: dependencies },
  { id: "command-name", file: PYTHON_FILE, inTests: true, emit: eachCall("call_command", callCommand) },
  { id: "model-name", file: MODELS, emit: modelNames },
  {
    id: "model-name",
    file: PYTHON_FILE,
    inTests: true,
    emit: eachCall("ForeignKey OneToOneField ManyToManyField get_model receiver connect", lazyModel),
  },
  {
    id: "model-name",
    symbol: ({ name, parent }) => name === "AUTH_USER_MODEL" && !parent,
    emit: (setting) => namingModel(setting, stringOf(setting.file.exported(setting.name))),
  },
];
