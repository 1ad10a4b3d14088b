import { by, groupBy } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import { type Grounding, groundedIn } from "../../model/grounding.ts";
import { imageName, productOf } from "../../model/products.ts";
import { readOrWarn } from "../readers/document.ts";
import { type Parsed, parseYaml, unlessTemplate } from "../readers/yaml.ts";
import { nearest } from "../rules/shared/conventions.ts";
import { plain } from "../text.ts";
import { type Assignment, type Deployment, needsOf } from "./deployment.ts";

/** Where each kind of workload keeps its pod. */
const PODS = new Map([
  ...["Deployment", "StatefulSet", "DaemonSet", "Job"].map((kind): [string, string[]] => [kind, ["spec", "template"]]),
  ["CronJob", ["spec", "jobTemplate", "spec", "template"]],
  ["Pod", []],
]);

export const declaresWorkloads = (text: string): boolean =>
  /^kind: *["']?(Deployment|StatefulSet|DaemonSet|Job|CronJob|Pod|Service|ConfigMap)\b/m.test(text);

const kindOf = ({ data }: Parsed): string => asText(dig(data, "kind")) ?? "";
const nameOf = ({ data }: Parsed): string | undefined => asText(dig(data, "metadata", "name"));

/** `orders-v1` and `orders-canary` are releases of one service, if their pods are labelled so. */
function serviceNameOf(workload: string, labels: unknown): string {
  const app = asText(dig(labels, "app") ?? dig(labels, "app.kubernetes.io/name"));
  return app === workload.replace(/-(v\d+|canary|stable|blue|green)$/, "") ? app : workload;
}

type HostNames = (labels: unknown) => string[];

/** The names of the Services that select a pod with some labels. */
function hostNamesAmong(services: Parsed[]): HostNames {
  const keyOf = ([label, value]: [string, unknown]): string => `${label}\0${typeof value === "object" ? "" : value}`;
  const selectors = services.flatMap((service, order) => {
    const wanted = Object.entries(asRecord(dig(service.data, "spec", "selector")));
    const name = nameOf(service);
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

/** The workloads among some Kubernetes objects, which may name each other. */
export function workloadsAmong(objects: Parsed[], grounding: Grounding): Deployment[] {
  const byKind = groupBy(objects, kindOf);
  const hostNamesOf = hostNamesAmong(byKind.get("Service") ?? []);
  const configMaps = groupBy(byKind.get("ConfigMap") ?? [], nameOf);
  // Each way to deploy may have its own map of one name.
  const mapFor = (workload: Parsed, name = ""): Parsed | undefined =>
    nearest(configMaps.get(name) ?? [], ({ at }) => at().file, workload.at().file);
  const containersOf = (each: Parsed): unknown[] =>
    asList(dig(each.data, ...(PODS.get(kindOf(each)) ?? []), "spec", "containers"));
  const mapsOf = (each: Parsed): Parsed[] =>
    containersOf(each)
      .flatMap((container) => asList(dig(container, "envFrom")))
      .flatMap((source) => mapFor(each, asText(dig(source, "configMapRef", "name"))) ?? []);
  const workloads = objects.filter((each) => PODS.has(kindOf(each)));
  const mapUses = groupBy(
    workloads.flatMap((each) => mapsOf(each).map((map) => ({ map, user: nameOf(each) }))),
    ({ map }) => map,
  );

  function settingValue(workload: Parsed, setting: unknown): string {
    const [map = "", key = ""] = ["name", "key"].map((each) =>
      asText(dig(setting, "valueFrom", "configMapKeyRef", each)),
    );
    return asText(dig(setting, "value")) ?? asText(dig(mapFor(workload, map)?.data, "data", key)) ?? "";
  }

  return workloads.flatMap((workload): Deployment[] => {
    const { data, at } = workload;
    const [name, pod = [], containers] = [nameOf(workload), PODS.get(kindOf(workload)), containersOf(workload)];
    const images = containers.map((each) => imageName(asText(dig(each, "image")) ?? ""));
    const [image, product] = [images[0] || undefined, productOf(images[0] ?? "")];
    // A job on a database's image only wants its client programs.
    if (!name || name.includes("{{") || (kindOf(workload).endsWith("Job") && images.some(productOf))) return [];
    const here = (index: number, ...path: (string | number)[]) => at(...pod, "spec", "containers", index, ...path);
    const own = containers.flatMap((container, index) =>
      asList(dig(container, "env")).map(
        (each, position): Assignment => ({
          name: asText(dig(each, "name")) ?? "",
          value: plain(settingValue(workload, each)),
          at: here(index, "env", position),
        }),
      ),
    );
    const mapped = mapsOf(workload).flatMap((map) =>
      Object.entries(asRecord(dig(map.data, "data"))).map(
        ([key, value]): Assignment => ({
          name: key,
          value: plain(asText(value) ?? ""),
          at: map.at("data", key),
          shared: mapUses.get(map)?.some(({ user }) => user !== name),
        }),
      ),
    );
    const commands = containers.flatMap((container, index) =>
      ["command", "args"].map((key) => ({
        name: "",
        value: plain(asTexts(dig(container, key)).join(" ")),
        at: here(index, key),
      })),
    );
    const settings = [...own, ...mapped];
    const labels = dig(data, ...pod, "metadata", "labels");
    return [
      {
        name: serviceNameOf(name, labels),
        at: at("metadata", "name"),
        grounding,
        image,
        product,
        runsOnce: kindOf(workload) === "Job",
        hasPorts: asList(dig(containers[0], "ports")).length > 0,
        hostNames: hostNamesOf(labels),
        needs: [...settings, ...commands].flatMap(needsOf),
        settings: settings.filter(({ shared }) => !shared).map((each) => ({ name: each.name, at: each.at })),
      },
    ];
  });
}

export function readKubernetes(files: string[], reader: DocumentReader): Deployment[] {
  const objects = files.flatMap((file) => {
    const written = reader.tree.text(file) ?? "";
    if (!/^apiVersion:/m.test(written) || !declaresWorkloads(written)) return [];
    const text = reader.text(file);
    return readOrWarn(file, reader, () => parseYaml(file, text, unlessTemplate(text, reader)));
  });
  return workloadsAmong(objects, groundedIn("infra", "kubernetes/workload@v1"));
}
