import { append, by } from "../../model/collections.ts";
import type { Edge, OverrideGroup } from "../../model/graph.ts";
import { isDecl } from "../classes/hierarchy.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { type CompilationUnit, type Decl, declOf, isFunction, memberTable } from "../program/unit.ts";
import { targetAt } from "./file-edges.ts";

/** While either the types or the interfaces of a group number at most this, each pair of them gets an edge. */
const FEW = 24;

interface Method {
  /** Its name and number of parameters. */
  key: string;
  name: string;
  id?: string;
  file: string;
  line: number;
  test: boolean;
}

type Methods = Map<string, Method>;

/** The methods of each of a file's types and interfaces. */
export type MethodSets = Record<"types" | "interfaces", Method[][]>;

/** A type's methods, embedded ones too. Of two with one key, the later counts. */
function methodsOf(evaluator: Evaluation, decl: Decl): Method[] {
  const holders = evaluator.hierarchy.order(decl).filter(isDecl).reverse();
  const methods = holders.flatMap((holder) =>
    [...memberTable(holder, "members").values()].flat().flatMap((slot) => declOf(slot) ?? []),
  );
  return methods.filter(isFunction).map(({ id, unit, declaration: { name, parameters, listing } }) => ({
    key: `${name}/${parameters?.length}`,
    name,
    id,
    file: unit.path,
    line: listing?.line ?? 1,
    test: unit.test,
  }));
}

export function methodSetsIn(evaluator: Evaluation, unit: CompilationUnit | undefined): MethodSets {
  const ofKind = (kind: string): Method[][] =>
    (unit?.decls ?? []).filter((each) => each.declaration.kind === kind).map((each) => methodsOf(evaluator, each));
  return { types: ofKind("class"), interfaces: ofKind("interface") };
}

/** Interfaces that ask for the same methods, and the types that have them all. */
interface InterfaceGroup {
  interfaces: Methods[];
  types: Methods[];
}

const isWide = ({ interfaces, types }: InterfaceGroup): boolean => Math.min(interfaces.length, types.length) > FEW;

/**
 * The group of each interface. The types that fit are searched for once a group, among those with its rarest method.
 */
function groupInterfaces(interfaces: Methods[], types: Methods[]): Map<Methods, InterfaceGroup> {
  const having = new Map<string, Methods[]>();
  for (const methods of types) for (const key of methods.keys()) append(having, key, methods);
  const groups = new Map<string, InterfaceGroup>();
  return new Map(
    interfaces.map((wanted) => {
      const keys = [...wanted.keys()].sort();
      let group = groups.get(keys.join());
      if (!group) {
        const [likely = []] = keys.map((key) => having.get(key) ?? []).sort(by(({ length }) => length));
        group = { interfaces: [], types: likely.filter((each) => keys.every((key) => each.has(key))) };
        groups.set(keys.join(), group);
      }
      group.interfaces.push(wanted);
      return [wanted, group];
    }),
  );
}

function overrideGroupsOf({ interfaces, types }: InterfaceGroup): OverrideGroup[] {
  return [...(interfaces[0] ?? [])].flatMap(([key, { name }]) => {
    const idsIn = (holders: Methods[], fits: (inTest: boolean) => boolean): string[] => [
      ...new Set(
        holders.flatMap((methods) => {
          const { id, test } = methods.get(key) as Method;
          return id && fits(test) ? id : [];
        }),
      ),
    ];
    // Only a test's types are taken to fit a test's interface.
    return [false, true].flatMap((ofTests) => {
      const bases = idsIn(interfaces, (inTest) => inTest === ofTests);
      const overriders = idsIn(types, (inTest) => inTest || !ofTests);
      return bases.length > 0 && overriders.length > 0 ? { name, rule: "fits-interface", overriders, bases } : [];
    });
  });
}

/**
 * Joins each method to those of the interfaces that its type fits. Types aren't compared, so that is only possible.
 * Where many types fit many interfaces, it gives groups in place of edges. The edges are by file.
 */
export function implicitOverrides(files: MethodSets[]): { edges: Map<string, Edge[]>; groups: OverrideGroup[] } {
  const methodsOfEach = (kind: keyof MethodSets): Methods[] =>
    files.flatMap((sets) => sets[kind]).map((methods) => new Map(methods.map((method) => [method.key, method])));
  const groups = groupInterfaces(methodsOfEach("interfaces"), methodsOfEach("types"));
  const edges = new Map<string, Edge[]>();
  for (const [wanted, group] of groups) {
    for (const methods of isWide(group) ? [] : group.types) {
      for (const [key, abstract] of wanted) {
        const { id, file, line, name, test } = methods.get(key) as Method;
        if (!id || !abstract.id || id === abstract.id || (abstract.test && !test)) continue;
        const target = targetAt(abstract.id, abstract.file, "fits-interface");
        append(edges, file, { kind: "override", from: id, ...target, file, line, name });
      }
    }
  }
  return { edges, groups: [...new Set(groups.values())].filter(isWide).flatMap(overrideGroupsOf) };
}
