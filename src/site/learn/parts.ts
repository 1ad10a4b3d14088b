import type { Component } from "../../views/shared/components/schema.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { checksOf, lessonOf } from "./data.ts";
import { shortHash } from "./progress.ts";
import type { Listed } from "./progress-panel.ts";

const modulesOf = ({ modules, children }: Component): string[] => [
  ...modules,
  ...children.flatMap((id) => modulesOf(componentOf(id))),
];

/** The top-level components, each with its modules as the progress panel needs them. */
export const parts = atlas.overview.components.map(componentOf).map((component) => ({
  component,
  modules: modulesOf(component).map(
    (path): Listed => [path, shortHash(lessonOf(path)?.hash ?? ""), checksOf(path).length],
  ),
}));
