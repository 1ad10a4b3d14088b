import { unique } from "../../model/collections.ts";
import { tagKey } from "../../model/components.ts";
import { asText, asTexts } from "../../model/data.ts";
import { extensionOf, folderOf, joinPath } from "../../model/paths.ts";
import type { Setup } from "../../model/setup.ts";
import { type Resolution, UNRESOLVED } from "../contract/adapter.ts";
import type { Facts, Import } from "../contract/facts.ts";
import { FORM, NUXT_BARRELS } from "./forms.ts";
import { globbed } from "./globs.ts";
import { Aliases } from "./setup/aliases.ts";
import { type ApplicationSources, Applications } from "./setup/applications.ts";
import { AutoImports } from "./setup/auto-imports.ts";
import { nearestIn } from "./setup/configs.ts";
import { TestRunners } from "./setup/test-runners.ts";
import { pathIn } from "./setup/values.ts";
import { mappedPaths, type TsConfigs } from "./tsconfig.ts";

type InProject = Extract<Resolution, { scope: "project" }>;

const byRule = (convention: string, files: string[], more?: Partial<InProject>): Resolution =>
  files.length === 0
    ? UNRESOLVED
    : {
        scope: "project",
        rule: "path-mapping",
        convention: `${convention}@v1`,
        modules: files.map((path) => ({ path, files: [path] })),
        ...more,
      };

const PLATFORMS = [".ios", ".android", ".native", ".web", ""];

/** The modules that a framework provides under names of its own. */
const PROVIDED: Record<string, [name: string, specifiers: RegExp]> = {
  sveltekit: ["@sveltejs/kit", /^\$(app|env)\/|^\$service-worker$|(^|\/)\$types(\.js)?$/],
  nuxt: ["nuxt", /^#(app|imports|components|head|vue-router|build)(\/|$)/],
};

/** What bundlers, frameworks and test runners add to the way in which Node and TypeScript find modules. */
export class ToolConventions {
  private readonly applications: Applications;
  private readonly aliases: Aliases;
  private readonly autoImports: AutoImports;
  private readonly runners: TestRunners;

  /** `plainly` resolves an ordinary import. */
  constructor(
    private readonly around: ApplicationSources,
    private readonly tsConfigs: TsConfigs,
    factsOf: (path: string) => Facts | undefined,
    private readonly plainly: (file: string, request: Import) => Resolution,
  ) {
    this.applications = new Applications(around);
    this.aliases = new Aliases(around.configs, this.applications);
    this.autoImports = new AutoImports(around, this.applications, factsOf);
    this.runners = new TestRunners(around);
  }

  setupOf(file: string, isTest: boolean): Setup | undefined {
    const application = this.applications.around(folderOf(file))?.application;
    const preloads = isTest ? this.runners.preloadsFor(file) : [];
    return application || preloads.length > 0 ? { application, preloads } : undefined;
  }

  /** Nothing for an ordinary import. */
  resolve(file: string, request: Import): Resolution | undefined {
    const { specifier, form, member } = request;
    switch (form) {
      case FORM.free:
        return this.autoImports.find(file, specifier) ?? UNRESOLVED;
      case FORM.glob:
        return byRule("vite/glob-import", this.globbed(file, request), { takesAll: true });
      case FORM.context:
        return byRule("webpack/require-context", this.globbed(file, request), { takesAll: true });
      case FORM.variable:
        return byRule("bundler/variable-import", this.globbed(file, request), { rule: "guessed-path" });
      case FORM.worker:
        return byRule("web/worker", this.filesAt([joinPath(folderOf(file), specifier)]));
      case FORM.jestMock:
      case FORM.vitestMock: {
        const real = this.plainly(file, request);
        const mock = this.runners.mockFor(
          file,
          real.scope === "project" ? real.modules[0]?.path : undefined,
          specifier,
        );
        return byRule(`${form === FORM.jestMock ? "jest" : "vitest"}/manual-mock`, mock ? [mock] : []);
      }
      case FORM.jsxRuntime: {
        const { jsxImportSource, jsx } = this.tsConfigs.of(file)?.options ?? {};
        const source = jsx === "react" ? undefined : asText(jsxImportSource);
        return source ? this.plainly(file, { ...request, specifier: `${source}/jsx-runtime` }) : UNRESOLVED;
      }
      default:
        return member !== undefined && NUXT_BARRELS.test(specifier)
          ? this.fromBarrel(file, request, member)
          : undefined;
    }
  }

  private fromBarrel(file: string, request: Import, name: string): Resolution {
    const offered = this.autoImports.find(file, request.specifier === "#components" ? tagKey(name) : name, true);
    const found = offered ?? this.plainly(file, request);
    if (offered || found.scope === "unresolved") return found;
    return found.scope === "project" ? { ...found, exported: name } : { ...found, path: `${found.path}.${name}` };
  }

  private filesAt(paths: string[], typescript = true): string[] {
    return unique(paths.flatMap((path) => this.around.finder.atPath(path, typescript) ?? []));
  }

  private globbed(file: string, request: Import): string[] {
    const { tree, packages, configs } = this.around;
    const folder = folderOf(file);
    const place = (start: string): string | undefined => {
      if (start.startsWith(".")) return joinPath(folder, start);
      if (start.startsWith("/")) {
        const [vite] = nearestIn(configs.of("vite"), folder) ?? [];
        const root = vite ? (pathIn(vite.data.root, vite.folder) ?? vite.folder) : packages.above(folder)[0]?.folder;
        return joinPath(root ?? "", start);
      }
      const config = this.tsConfigs.of(file);
      const paths = this.aliases.expand(file, start)?.paths ?? (config && mappedPaths(config, start)?.targets);
      return paths?.find((path) => tree.isFolder(path));
    };
    return globbed(tree, request, place).filter((path) => path !== file);
  }

  /** For a specifier that the language's own rules lead nowhere with. An alias that finds no file is the last word. */
  aliased(file: string, specifier: string, typescript: boolean): Resolution | undefined {
    const alias = this.aliases.expand(file, specifier);
    if (alias) return byRule(`${alias.tool}/alias`, this.filesAt(alias.paths, typescript));
    const [found] = this.filesAt(
      this.aliases.searchedFor(file).map((folder) => joinPath(folder, specifier)),
      typescript,
    );
    return found ? byRule("webpack/modules", [found]) : this.provided(file, specifier);
  }

  provided(file: string, specifier: string): Resolution | undefined {
    if (specifier.startsWith("~icons/") && this.around.packages.declares(folderOf(file), "unplugin-icons"))
      return { scope: "external", package: "unplugin-icons", path: specifier, standard: false };
    const [name, specifiers] = PROVIDED[this.applications.around(folderOf(file))?.application.framework ?? ""] ?? [];
    return name && specifiers?.test(specifier)
      ? { scope: "external", package: name, path: specifier.replace(/^#\w+$/, name), standard: false }
      : undefined;
  }

  /** The compiler's `moduleSuffixes` pick one file. React Native's bundler picks one for each platform. */
  onPlatforms(file: string, path: string, typescript: boolean): Resolution | undefined {
    const stated = asTexts(this.tsConfigs.of(file)?.options.moduleSuffixes);
    const isNative = ["react-native", "expo"].some((name) => this.around.packages.declares(folderOf(file), name));
    if (stated.length === 0 && !isNative) return undefined;
    const extension = /^\.[cm]?[jt]sx?$/.test(extensionOf(path)) ? extensionOf(path) : "";
    for (const stem of [path.slice(0, path.length - extension.length), joinPath(path, "index")]) {
      const found = (stated.length > 0 ? stated : PLATFORMS).flatMap((suffix) => {
        const variant = this.around.finder.asFile(stem + suffix + extension, typescript);
        return variant ? { suffix, variant } : [];
      });
      const [first] = found;
      if (first?.suffix === "") return undefined;
      if (first && stated.length > 0) return byRule("typescript/module-suffix", [first.variant]);
      if (first)
        return byRule(
          "react-native/platform",
          found.map(({ variant }) => variant),
        );
    }
    return undefined;
  }
}
