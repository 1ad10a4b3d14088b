import { plural } from "../../analysis/wording.ts";
import { markdownText } from "../../report/escape.ts";
import type { Component } from "../../views/shared/components/schema.ts";
import { LAYOUT } from "../layout.ts";
import { bullets, type ComponentNames, labelled, linksFrom, mermaidDiagram, page, section } from "./markdown.ts";

const MAX_DEPENDENCIES = 20;
const MAX_LISTED = 1000;

export function componentPage(component: Component, names: ComponentNames): string[] {
  const { id, name, description, parent, files, lines, symbols } = component;
  const links = linksFrom(LAYOUT.componentPage(id));
  const dependency = ({ component: other, imports, certain }: Component["dependsOn"][number]): string =>
    `${links.component(other, names)} (${plural(imports, certain ? "import" : "possible import")})`;
  return page([
    `# ${markdownText(name)}`,
    [links.to("Overview", LAYOUT.overviewPage), ...(parent ? [links.component(parent, names)] : [])].join(" › "),
    markdownText(description ?? ""),
    `${plural(files, "module")}, ${plural(lines, "line")} and ${plural(symbols, "symbol")}.`,
    labelled("Depends on", component.dependsOn, dependency, MAX_DEPENDENCIES),
    labelled("Used by", component.usedBy, dependency, MAX_DEPENDENCIES),
    ...mermaidDiagram(component.diagram),
    ...section(
      "Parts",
      bullets(component.children, (child) => links.component(child, names), MAX_LISTED),
    ),
    ...section(
      "Modules, most central first",
      bullets(component.modules, (path) => links.module(path), MAX_LISTED),
    ),
  ]);
}
