import { type Programs, programsOf } from "../../analysis/programs.ts";
import { by, groupBy } from "../../model/collections.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import type { Component } from "../shared/components/schema.ts";
import type { AtlasContext } from "../shared/context.ts";

/** A cluster before it has a place. */
export interface StarGroup {
  id: string;
  name: string;
  component?: string;
  /** The id of the program whose region it is. */
  program?: string;
  test: boolean;
  /** Nested ones too. */
  size: number;
  /** The modules that are in none of its children. */
  own: string[];
  children: StarGroup[];
}

/** Circles within circles waste room, so a group is divided only where it would be hard to read. */
const LARGEST_UNDIVIDED = [24, 150];
const SMALLEST_NESTED = 4;

const byId = by<StarGroup>((group) => group.id);

export function groupsOf({ graph, components, title }: AtlasContext): StarGroup[] {
  const componentOf = new Map(components.map((component) => [component.id, component]));
  const childrenOf = ({ children }: Component): Component[] => children.flatMap((id) => componentOf.get(id) ?? []);
  const modulesOf = (component: Component): string[] => [
    ...component.modules,
    ...childrenOf(component).flatMap(modulesOf),
  ];

  function groupOf(component: Component, depth: number): StarGroup {
    const { id, name, test, files: size } = component;
    const isDivided = size > (LARGEST_UNDIVIDED[depth] ?? Infinity);
    const nested = childrenOf(component).filter((child) => isDivided && child.files >= SMALLEST_NESTED);
    const others = childrenOf(component).filter((child) => !nested.includes(child));
    const own = [...component.modules, ...others.flatMap(modulesOf)].sort();
    const children = nested.map((child) => groupOf(child, depth + 1)).sort(byId);
    return { id, name, component: id, test, size, own, children };
  }

  // In a small project, the large modules of the main folder are each a component. Here they stay together.
  const roots = components.filter(({ parent }) => parent === undefined).map((root) => groupOf(root, 0));
  const isLoose = ({ id, size, test }: StarGroup): boolean =>
    !test && (size === 1 || baseNameOf(id) === "smaller-modules");
  const folders = [...groupBy(roots.filter(isLoose), ({ own }) => folderOf(own[0] ?? ""))].flatMap(
    ([folder, parts]) => {
      if (parts.length === 1) return parts;
      const own = parts.flatMap((part) => part.own).sort();
      const name = /^(|src|lib)$/.test(folder) ? title : baseNameOf(folder);
      // A cluster's position follows from its id, so it takes the one that the folder would have as a component.
      const id = folder && !componentOf.has(folder) ? folder : `${folder}/`;
      return { id, name, test: false, size: own.length, own, children: [] };
    },
  );
  return inRegions([...roots.filter((root) => !isLoose(root)), ...folders].sort(byId), programsOf(graph));
}

const modulesIn = ({ own, children }: StarGroup): string[] => [...own, ...children.flatMap(modulesIn)];

/** Gathers each program's groups into a region. A program that is one group needs none, and tests stay to one side. */
function inRegions(groups: StarGroup[], { all, programOf }: Programs): StarGroup[] {
  if (all.length < 2) return groups;
  const holderOf = (group: StarGroup) => {
    const programs = new Set(modulesIn(group).map(programOf));
    return group.test || programs.size > 1 ? undefined : [...programs][0];
  };
  return [...groupBy(groups, holderOf)]
    .flatMap(([program, children]): StarGroup[] => {
      if (!program || children.length === 1) return children;
      const { id, name } = program;
      const size = children.reduce((sum, child) => sum + child.size, 0);
      // Within its region, a component needs no prefix to tell it from another program's.
      for (const child of children)
        if (child.name.startsWith(`${name}/`)) child.name = child.name.slice(name.length + 1);
      return [{ id: `program:${id}`, name, program: id, test: false, size, own: [], children }];
    })
    .sort(byId);
}
