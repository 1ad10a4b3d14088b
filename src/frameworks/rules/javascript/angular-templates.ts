import { groupBy, preferring, unique } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues, WrittenName } from "../../../model/linked.ts";
import { folderOf, joinPath } from "../../../model/paths.ts";
import type { Detection } from "../../detections.ts";
import { arg, codeOf, itemsOf, property } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { plain } from "../../text.ts";
import { callsIn } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { nearTo, placeIn, rendering, symbolIn } from "../shared/templates.ts";
import { fits, nameOfAttribute, type Selector, selectorsOf } from "./angular-selectors.ts";

const from = "@angular/core";

const setting = (site: Site, name: string): TracedValues => property(arg(0), name)(site);

/** A component, a directive or a pipe. */
interface Declarable {
  target: Code;
  /** What it is looked up by: a pipe's name after `|`, or the most telling part of its selector. */
  key: string;
  selector?: Selector;
}

function declaredBy(site: Site): Declarable[] {
  const { decorates: target, name } = site;
  const written = stringOf(setting(site, name === "Pipe" ? "name" : "selector"));
  if (!target || !written || !isFrom(site.paths, from)) return [];
  if (name === "Pipe") return [{ target, key: `|${written}` }];
  return selectorsOf(written).map((selector) => {
    const key = selector.element ?? nameOfAttribute(selector.attributes[0] ?? "class");
    return { target, key, selector };
  });
}

const declarables = perProgram((program: LinkedProgram) =>
  groupBy(
    program.files
      .filter((file) => file.dialect === "typescript" && isFrom(file.imports, from))
      .flatMap((file) => callsIn(program, file, "Component Directive Pipe").flatMap(declaredBy)),
    ({ key }) => key,
  ),
);

/** A name with a prefix is one that its author made up, and that no library's directive shares. */
const isMadeUp = ({ selector }: Declarable): boolean =>
  !selector ||
  [selector.element, ...selector.attributes].some((name = "") => /^(?!(ng|form|router)[-A-Z])[a-z]+[-A-Z]/.test(name));

interface Use {
  target: Code;
  kind: "call" | "reference";
  isSure: boolean;
}

/** Reads one component's template. */
class Template {
  private readonly imported: Code[];
  /** It lists all that its template may use, and no module among them. */
  private readonly isClosed: boolean;

  constructor(
    private readonly component: Code,
    decorator: Site,
  ) {
    const listed = itemsOf(itemsOf(setting(decorator, "imports")));
    this.imported = codeOf(listed);
    const isModule = ({ decorators }: Code): boolean => decorators.some(({ name }) => name === "NgModule");
    this.isClosed = listed.length > 0 && listed.every(({ code, paths }) => (code ? !isModule(code) : paths.length > 0));
  }

  usesOf(written: WrittenName): Use[] {
    return written.kind === "element" || written.kind === "pipe" ? this.declared(written) : this.member(written);
  }

  private declared(written: WrittenName): Use[] {
    const { file } = this.component;
    const { kind, name, texts = [] } = written;
    const keys = kind === "pipe" ? [`|${name}`] : unique([name, ...texts.map(nameOfAttribute)]);
    const isListed = ({ target }: Declarable): boolean => target === this.component || this.imported.includes(target);
    return keys.flatMap((key) => {
      const fitting = (declarables(file.program).get(key) ?? []).filter(
        (each) => (!each.selector || fits(each.selector, written)) && (isListed(each) || !this.isClosed),
      );
      const near = nearTo(
        file,
        fitting.map(({ target }) => target.file.path),
      );
      const found = preferring(
        fitting.filter((each) => isListed(each) || near.includes(each.target.file.path)),
        isListed,
      );
      return found.map((each): Use => {
        const transform = kind === "pipe" ? codeOf(each.target.member("transform"))[0] : undefined;
        return {
          target: transform ?? each.target,
          kind: "call",
          isSure: isListed(each) || (found.length === 1 && isMadeUp(each)),
        };
      });
    });
  }

  private classHeldBy(owner: Code | undefined, name: string): Code | undefined {
    return owner?.member(name).find((each) => each.instanceOf)?.instanceOf;
  }

  private member({ kind, name, within = [] }: WrittenName): Use[] {
    const owner = within.reduce<Code | undefined>((each, field) => this.classHeldBy(each, field), this.component);
    const target = owner && symbolIn(owner, name);
    if (!target) return [];
    const isCall = kind === "call" && target.kind === "method";
    // A field's type may have subclasses that override the method.
    return [{ target, kind: isCall ? "call" : "reference", isSure: within.length === 0 || !isCall }];
  }
}

function linksOf(template: Template, by: Code | SourceFile, home: SourceFile, names: WrittenName[]): Detection[] {
  return names.flatMap((written) =>
    template.usesOf(written).map(({ target, kind, isSure }): Detection => {
      const fallbacks = isSure ? [] : ["possible-link" as const];
      return { is: "link", kind, by, to: { target }, name: written.name, at: placeIn(home, written), fallbacks };
    }),
  );
}

const component: Emit<Site> = (site, program) => {
  const { decorates: owner, file } = site;
  if (!owner) return [];
  const template = new Template(owner, site);
  const url = stringOf(setting(site, "templateUrl"));
  if (url === undefined) {
    const inline = file.writtenNames.filter(({ line }) => site.line <= line && line <= owner.line);
    return linksOf(template, owner, file, inline);
  }
  const path = program.tree.file(joinPath(folderOf(file.path), url));
  const markup = path === undefined ? undefined : program.file(path);
  return [
    ...rendering(owner, plain(url), path ? [path] : []),
    ...(markup ? linksOf(template, markup, markup, markup.writtenNames) : []),
  ];
};

export const angularTemplates: Framework = {
  id: "angular",
  label: "Angular",
  docs: "https://angular.dev/guide/templates",
  uses: [from],
  rules: [{ id: "template", call: "Component", from, inTests: true, emit: component }],
};
