import { asList, asRecord, asText, dig } from "../../../model/data.ts";
import type { DocumentReader } from "../../../model/documents.ts";
import { groundedIn } from "../../../model/grounding.ts";
import { baseNameOf, folderOf, isInside, joinPath } from "../../../model/paths.ts";
import { productOf } from "../../../model/products.ts";
import { readOrWarn } from "../../readers/document.ts";
import { type Parsed, parseYaml } from "../../readers/yaml.ts";
import type { Deployment } from "../deployment.ts";
import { declaresWorkloads, workloadsAmong } from "../kubernetes.ts";
import { UNKNOWN } from "./functions.ts";
import { parseTemplate } from "./parse.ts";
import { Renderer } from "./render.ts";

export const isChart = (path: string): boolean => baseNameOf(path) === "Chart.yaml";

export const templatesFolderOf = (chart: string): string => joinPath(folderOf(chart), "templates");

/** The stores that a chart takes from other charts, where its values leave them switched on. */
function storesOf({ data, at }: Parsed, values: unknown, release: string): Deployment[] {
  return asList(dig(data, "dependencies")).flatMap((each, index): Deployment[] => {
    const chart = asText(dig(each, "name")) ?? "";
    const [name, product] = [asText(dig(each, "alias")) ?? chart, productOf(chart)];
    const condition = asText(dig(each, "condition"))?.split(",")[0]?.trim();
    if (!product || (condition && dig(values, ...condition.split(".")) === false)) return [];
    const hostNames = ["", "-master", "-primary", "-headless"].map((end) => `${release}-${name}${end}`);
    const grounding = groundedIn("infra", "helm/dependency@v1");
    return [
      { name, at: at("dependencies", index), grounding, product, hasPorts: true, hostNames, needs: [], settings: [] },
    ];
  });
}

/** What a chart deploys with its own values, in a release that is named after it. */
export function readChart(file: string, reader: DocumentReader): Deployment[] {
  const parse = (path: string): Parsed | undefined => parseYaml(path, reader.text(path), reader)[0];
  const chart = parse(file);
  const release = asText(dig(chart?.data, "name"));
  if (!chart || !release) return [];
  const values = asRecord(parse(joinPath(folderOf(file), "values.yaml"))?.data);
  const root = {
    Values: values,
    Release: { Name: release, Namespace: "default", Service: "Helm", IsInstall: true },
    Chart: { Name: release, Version: dig(chart.data, "version"), AppVersion: dig(chart.data, "appVersion") },
    Capabilities: UNKNOWN,
    Files: UNKNOWN,
    Template: UNKNOWN,
  };
  const templates = reader.tree.paths
    .filter(
      (path) => isInside(path, templatesFolderOf(file)) && /\.(ya?ml|tpl)$/.test(path) && !path.includes("/tests/"),
    )
    .map((path) => ({ path, parts: parseTemplate(reader.text(path)) }));
  const renderer = new Renderer(templates.map(({ parts }) => parts));
  const objects = templates.flatMap(({ path, parts }) =>
    readOrWarn(path, reader, (): Parsed[] => {
      const { text, lines } = renderer.render(baseNameOf(path).startsWith("_") ? [] : parts, root);
      const lineOf = (line = 1): number => lines[line - 1] ?? 1;
      const warn = (_: string, __: string, line?: number): void =>
        reader.warn(path, "This template takes more than its values to fill in", lineOf(line));
      // A block that is not known would stand as a word on a line of its own.
      const known = text.replace(new RegExp(`^[ \\t]*${UNKNOWN}[ \\t]*$`, "gm"), "");
      return (declaresWorkloads(known) ? parseYaml(path, known, { warn }) : []).map(({ data, at }) => ({
        data,
        at: (...keys) => ({ file: path, line: lineOf(at(...keys).line) }),
      }));
    }),
  );
  const all = workloadsAmong(objects, groundedIn("infra", "helm/workload@v1"));
  const programs = all.filter(({ product }) => !product);
  const workloads = all.flatMap((each): Deployment[] => {
    if (each.name.includes(UNKNOWN)) {
      reader.warn(each.at.file, "A workload's name takes more than the chart's values to fill in", each.at.line);
      return [];
    }
    // The release's name is whatever its installer chooses, so it is no part of the service's.
    const name = each.name.startsWith(`${release}-`) ? each.name.slice(release.length + 1) : each.name;
    return [
      {
        ...each,
        name,
        chart: programs.length === 1 ? folderOf(file) : undefined,
        image: each.image?.includes(UNKNOWN) ? undefined : each.image,
        hostNames: [each.name, ...each.hostNames],
      },
    ];
  });
  return [...workloads, ...storesOf(chart, values, release)];
}
