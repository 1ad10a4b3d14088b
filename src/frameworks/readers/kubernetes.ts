import { by, groupBy } from "../../model/collections.ts";
import { asList, asRecord, asText, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import { groundedIn } from "../../model/grounding.ts";
import { type Deployment, hostsIn } from "./deployments.ts";
import { readOrWarn } from "./document.ts";
import { imageName, productOf } from "./products.ts";
import { type Parsed, parseYaml, unlessTemplate } from "./yaml.ts";

/** Where each kind of workload keeps its pod. */
const PODS = new Map([
  ...["Deployment", "StatefulSet", "DaemonSet", "Job"].map((kind): [string, string[]] => [kind, ["spec", "template"]]),
  ["CronJob", ["spec", "jobTemplate", "spec", "template"]],
  ["Pod", []],
]);

/** A chart's templates are no YAML until Helm has run, and we run nothing. */
const isManifest = (file: string, text: string): boolean =>
  /^apiVersion:/m.test(text) &&
  /^kind: *["']?(Deployment|StatefulSet|DaemonSet|Job|CronJob|Pod|Service)\b/m.test(text) &&
  !(/(^|\/)templates\//.test(file) && text.includes("{{"));

type HostNames = (labels: unknown) => string[];

/** The names of the Services that select a pod with some labels. */
function hostNamesAmong(services: unknown[]): HostNames {
  const keyOf = ([label, value]: [string, unknown]): string => `${label}\0${typeof value === "object" ? "" : value}`;
  const selectors = services.flatMap((service, order) => {
    const wanted = Object.entries(asRecord(dig(service, "spec", "selector")));
    const name = asText(dig(service, "metadata", "name"));
    return name && wanted[0] ? { name, wanted, order, first: keyOf(wanted[0]) } : [];
  });
  const byFirstLabel = groupBy(selectors, ({ first }) => first);
  return (labels) =>
    Object.entries(asRecord(labels))
      .flatMap((label) => byFirstLabel.get(keyOf(label)) ?? [])
      .filter(({ wanted }) => wanted.every(([key, value]) => dig(labels, key) === value))
      .sort(by(({ order }) => order))
      .map(({ name }) => name);
}

function workloadOf({ data, at }: Parsed, hostNamesOf: HostNames): Deployment[] {
  const pod = PODS.get(asText(dig(data, "kind")) ?? "");
  const name = asText(dig(data, "metadata", "name"));
  if (!pod || !name || name.includes("{{")) return [];
  const containers = asList(dig(data, ...pod, "spec", "containers"));
  const settings = containers.flatMap((container, index) =>
    asList(dig(container, "env")).map((each, position) => ({
      name: asText(dig(each, "name")) ?? "",
      value: asText(dig(each, "value")) ?? "",
      at: at(...pod, "spec", "containers", index, "env", position),
    })),
  );
  const image = imageName(asText(dig(containers[0], "image")) ?? "") || undefined;
  return [
    {
      name,
      at: at("metadata", "name"),
      grounding: groundedIn("infra", "kubernetes/workload@v1"),
      image,
      product: productOf(image ?? ""),
      hasPorts: asList(dig(containers[0], "ports")).length > 0,
      hostNames: hostNamesOf(dig(data, ...pod, "metadata", "labels")),
      needs: settings.flatMap((each) =>
        hostsIn(each.name, each.value).map((host) => ({ name: host, at: each.at, declared: false })),
      ),
      settings: settings.map((each) => ({ name: each.name, at: each.at })),
    },
  ];
}

export function readKubernetes(files: string[], reader: DocumentReader): Deployment[] {
  const documents = files.flatMap((file) => {
    if (!isManifest(file, reader.tree.text(file) ?? "")) return [];
    const text = reader.text(file);
    return readOrWarn(file, reader, () => parseYaml(file, text, unlessTemplate(text, reader)));
  });
  const services = documents.map(({ data }) => data).filter((data) => dig(data, "kind") === "Service");
  const hostNamesOf = hostNamesAmong(services);
  return documents.flatMap((document) => workloadOf(document, hostNamesOf));
}
