import { namesOf, plural } from "../analysis/wording.ts";
import { CONFIG_VERSION } from "../config/schema.ts";
import { baseNameOf } from "../model/paths.ts";
import type { ProposedLayers } from "../model/settings.ts";

/** Prose follows `##` and examples follow `#`, so that removing one `# ` from a line makes it a setting. */
const SETTINGS = `## Settings for archatlas. All are optional: remove the "# " before those that you want.
## Paths and globs are relative to this file's folder.
version: ${CONFIG_VERSION}

## By default from a manifest, the git remote or the folder's name.
# title: My project

## What to analyse. By default every source file that git does not ignore.
# include: [src, test]
# exclude: ["**/fixtures", vendor]

## Test files, beyond those that each language's conventions name.
# tests: [e2e]

## Mainframe members that have no extension, or an unusual one.
# languages: { cobol: [source, copylib], jcl: [jobs], csd: [cics] }

## Larger source files are skipped, and listed as such.
# max_file_kb: 2000

## The file where a newcomer should start. By default the best entry point.
# home: src/main.ts

## The parts of the architecture. By default they come from the folder tree.
# components:
#   - { name: Interface, paths: src/ui, description: What people see. }
#   - { name: Storage, paths: [src/db, migrations] }

## Publish the source in the atlas (embed), link to its host (link), or neither (none).
# source: embed

## A link to a line of source. GitHub and GitLab need none.
# source_url: https://git.example.com/my-project/{commit}/{path}#L{line}

## Where the atlas is published, for the links in a pull request's report.
# atlas_url: https://example.com/my-project/

## Other repositories that use this one, or that it uses: a published atlas, or the folder of a bundle or a checkout.
# peers:
#   - ../storefront
#   - { at: "https://example.com/orders/", name: orders, hosts: [orders.example.com] }

## The host names by which their requests mean this one, besides its own name and its services'.
# hosts: [api.example.com]

## How many steps a report follows from a change to what it may affect.
# impact_depth: 3

## How grave each kind of finding is: error, warning, note or off.
# levels:
#   new-cycle: error
#   new-dependency: note

## Whether the health page names authors, and the files whose exports are used from outside the repository.
# health: { authors: false, public: [src/api] }

## OpenTelemetry trace files (OTLP JSON), whose spans add to the service map.
# traces: [traces/*.json]

## A model's claims and prose. Both send source code to its provider, and only once ARCHATLAS_MODEL_KEY is set.
# model: { provider: anthropic, name: the-model-to-use, max_calls: 100 }
# mining: { mode: hybrid, min_relations: 3, max_symbols: 25 }
# narration: { enabled: true, max_modules: 15, max_symbols: 15 }

## Your architecture's rules. "archatlas check" lists every violation; a pull request fails only on new ones.
# rules:
`;

const EXAMPLE_RULE =
  "#   - { name: ui-keeps-off-db, reason: Screens get their data from a service., forbid: { from: src/ui, to: src/db } }";

/** YAML reads some bare words as numbers, booleans or null, and some characters as line ends. */
const scalar = (text: string): string =>
  /^[a-z_][\w./-]*$/i.test(text) && !/^(true|false|null)$/i.test(text)
    ? text
    : JSON.stringify(text).replace(
        /[\x7f-\x9f\u2028\u2029]/g,
        (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
      );

const LONGEST_LIST = 100;

function layerLines(layer: string[]): string[] {
  const names = layer.map(scalar);
  const list = names.join(", ");
  if (list.length <= LONGEST_LIST || names.length === 1) return [names.length > 1 ? `- [${list}]` : `- ${list}`];
  return names.map((name, index) => `${index === 0 ? "-" : " "} - ${name}`);
}

function ruleLines({ folder, layers, leftOut, typeImports, imports }: ProposedLayers): string[] {
  const lines = [
    `- name: ${scalar(folder ? `layers-of-${folder}` : "layers")}`,
    ...(typeImports ? [] : ["  type_imports: false"]),
    "  layers:",
    ...layers.flatMap(layerLines).map((line) => `    ${line}`),
  ];
  const support = `## Today ${plural(imports, "import")} go down these layers, and none goes up${typeImports ? "" : " but for types"}.`;
  const tangled = `## Left out, because imports go both ways: ${namesOf(leftOut.map((each) => scalar(baseNameOf(each))))}.`;
  return [support, ...(leftOut.length > 0 ? [tangled] : []), ...lines.map((line) => `#   ${line}`)];
}

/** With no layers to propose, an example shows what a rule looks like. */
export const configText = (proposals: ProposedLayers[] = []): string =>
  `${SETTINGS}${(proposals.length > 0 ? proposals.flatMap(ruleLines) : [EXAMPLE_RULE]).join("\n")}\n`;
