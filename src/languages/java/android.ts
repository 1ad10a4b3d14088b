import { asList, asRecord, asText, dig } from "../../model/data.ts";
import type { EntrySignal } from "../../model/graph.ts";
import { lineOf } from "../shared/lines.ts";
import type { ManifestReader } from "../shared/manifests.ts";
import { readXml } from "../shared/xml.ts";

const COMPONENTS = ["activity", "service", "receiver", "provider"];

const nameOf = (element: unknown): string | undefined => asText(asRecord(element)["@_android:name"]);

const isLauncher = (activity: unknown): boolean =>
  asList(dig(activity, "intent-filter"))
    .flatMap((filter) => asList(dig(filter, "category")))
    .some((category) => nameOf(category)?.endsWith("LAUNCHER"));

/** The classes that a manifest has the system start. `filesOf` finds a class by the end of its full name. */
export function androidEntries(
  reader: ManifestReader,
  manifest: string,
  filesOf: (name: string) => string[],
): EntrySignal[] {
  const { application } = readXml(reader, manifest, "manifest", { ignoreAttributes: false });
  const components = COMPONENTS.flatMap((tag) => asList(dig(application, tag)).map((each) => [tag, each] as const));
  return [["application", application] as const, ...components].flatMap(([tag, element]): EntrySignal[] => {
    const name = nameOf(element);
    const [file, ...others] = name ? filesOf(name) : [];
    if (!name || !file || others.length > 0) return [];
    const isApp = tag === "activity" && isLauncher(element);
    return [
      {
        file,
        symbol: name.split(".").at(-1),
        kind: isApp ? "app" : "main",
        reason: isApp ? "is the activity that Android launches" : `is declared as an Android ${tag}`,
        seenAt: { file: manifest, line: lineOf(reader.text(manifest), `"${name}"`) },
      },
    ];
  });
}
