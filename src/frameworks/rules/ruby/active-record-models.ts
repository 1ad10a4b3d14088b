import { memoize } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site } from "../../../model/linked.ts";
import { placeOf } from "../../detections.ts";
import { singularize, snakeCase } from "../../names.ts";
import { isTrue } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { joined, plain, type Text } from "../../text.ts";
import type { ModelColumn } from "../shared/columns.ts";
import { perFile, perProgram } from "../shared/memos.ts";
import type { Rows } from "../shared/records.ts";
import { tableSpelling } from "./inflections.ts";
import { isEngine, isolatedBy } from "./rails-routes.ts";
import { classesWhere, classNamed, fullName, inherits, keyword, macrosOf, methodOf, namespacesOf } from "./syntax.ts";

const BASE = /^ActiveRecord\.Base$/;
const ASSOCIATION = /^(has_many|has_and_belongs_to_many|has_one|belongs_to)$/;

/** The base that Rails generates may be out of sight, as in an engine that takes its host's. */
const isModel = (code: Code): boolean =>
  inherits(code, BASE) ||
  (/(^|\/)app\/models\//.test(code.file.path) && code.outsideBases.includes("ApplicationRecord"));

/** What a class's own body assigns to one of its settings, or returns from a method of that name. */
function settingOf(code: Code, name: string): Text[] {
  const assigned = macrosOf(code, name).flatMap(({ args }) => textsOf(args[0]));
  const method = code.members.find((each) => each.name === name && each.traits.includes("static"));
  return assigned.length > 0 ? assigned.slice(-1) : textsOf(method?.returned);
}

const isAbstract = (code: Code): boolean =>
  fullName(code) === "ActiveRecord.Base" ||
  macrosOf(code, "primary_abstract_class").length > 0 ||
  macrosOf(code, "abstract_class").some(({ args: [value = []] }) => isTrue(value));

const modelClasses = classesWhere("Active Record models", isModel);

const engineClasses = classesWhere("Rails engines", isEngine);

const allModels = perProgram((program) => new Set(modelClasses(program)));
const enginesIn = perProgram((program) => new Set(engineClasses(program).map(isolatedBy)));

/** The models of a program, with their tables, scopes and associations. */
export class Models {
  readonly all: Set<Code>;

  constructor(private readonly program: LinkedProgram) {
    this.all = allModels(program);
  }

  private prefixOf(code: Code): Text[] {
    const around = namespacesOf(this.program, code);
    const prefixes = around.map((module) =>
      enginesIn(this.program).has(module) && !methodOf(module, "table_name_prefix")
        ? [plain(`${snakeCase(fullName(module)).replaceAll(".", "_")}_`)]
        : settingOf(module, "table_name_prefix"),
    );
    const inherited = [code, ...code.ancestors].map((each) => settingOf(each, "table_name_prefix"));
    return [...prefixes, ...inherited].find((texts) => texts.length > 0) ?? [plain("")];
  }

  /** A subclass shares the table of the nearest class above it that has one. */
  readonly tableOf = memoize((code: Code): Text[] => {
    const parents = code.ancestors.filter((each) => this.all.has(each) && !each.ancestors.includes(code));
    const [parent] = parents;
    const own = settingOf(code, "table_name");
    const named = own.length > 0 || !parent ? own : this.tableOf(parent);
    if (named.length > 0 || isAbstract(code)) return named;
    const outer = classNamed(this.program, fullName(code).replace(/\.?\w+$/, ""), code.file.path);
    const isContained = outer && this.all.has(outer) && !outer.ancestors.includes(code);
    const [container] = isContained ? this.tableOf(outer) : [];
    const name = `${container ? `${singularize(container.value)}_` : ""}${tableSpelling(this.program)(code.name)}`;
    return joined([this.prefixOf(code), [plain(name, "conventional-name")]]);
  });

  readonly hasTable = (code: Code): boolean => this.all.has(code) && !isAbstract(code);

  /** The `scope` and association calls of a class, its parents and its concerns, by the name that each declares. */
  readonly declared = memoize((code: Code): Map<string, Site> => {
    const sites = [...code.ancestors.toReversed(), code].flatMap((each) => each.sites);
    const macros = sites.filter(
      (site) => site.args.length > 0 && (site.name === "scope" || ASSOCIATION.test(site.name)),
    );
    return new Map(macros.map((site) => [stringOf(site.args[0]) ?? "", site]));
  });

  /** The columns in which a model's `belongs_to` associations keep their keys. */
  keysOf(model: Code): ModelColumn[] {
    return [...this.declared(model)].flatMap(([name, site]) => {
      const other = site.name === "belongs_to" ? this.associated(model, name) : undefined;
      const column = stringOf(keyword(site, "foreign_key")) ?? `${name}_id`;
      return other
        ? { name: column, conventional: true, references: { models: [other.model] }, at: placeOf(site) }
        : [];
    });
  }

  /** Where an association leads. A polymorphic one, or one through another by a source of its own, may lead anywhere. */
  associated(model: Code, name: string): Omit<Rows, "narrowedBy"> | undefined {
    const site = this.declared(model).get(name);
    if (!site || site.name === "scope" || keyword(site, "polymorphic").length > 0) return undefined;
    const isMany = site.name.endsWith("many");
    const given = keyword(site, "class_name");
    if (given.length === 0 && keyword(site, "source").length > 0) return undefined;
    const wanted = given.length > 0 ? stringOf(given) : isMany ? singularize(name) : name;
    const homes = wanted?.startsWith("::") ? [] : [model, ...namespacesOf(this.program, model)].map(fullName);
    const target = [...homes.map((home) => `${home}.${wanted}`), wanted?.replace(/^::/, "") ?? ""]
      .map((each) => classNamed(this.program, each, model.file.path))
      .find((each) => each && this.all.has(each));
    return target && { model: target, form: isMany ? "query" : "record" };
  }
}

export const modelsIn = perFile((program) => new Models(program));
