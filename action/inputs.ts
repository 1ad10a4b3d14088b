import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { getInput } from "@actions/core";
import { FAIL_LEVELS, type FailLevel, type JoinOptions, partRoute, UserError } from "archatlas";

export interface ActionInputs {
  /** Absolute. */
  dir: string;
  /** Tells this folder's comment, output and facts from those of the workspace's other folders. */
  folderId: string;
  config?: string;
  failOn: FailLevel;
  comment: "always" | "on-findings" | "never";
  site: "auto" | "always" | "never";
  privateSite: boolean;
  basePath?: string;
  /** Empty, or ending in `/`. */
  subfolder: string;
  /** Where the folder is one part of a joined site. `basePath`, `subfolder` and `atlasUrl` are then the whole site's. */
  part?: { folder: string; route: string; otherRoutes: string[] };
  /** Where the step only joins parts. */
  join?: JoinOptions;
  peers: string[];
  peerTokens?: string;
  /** Where the step only writes this file, or only builds a system's atlas. */
  surface?: string;
  system?: { repositories: string[]; title?: string };
  atlasUrl?: string;
  /** Absolute. */
  out: string;
  token: string;
  model: { key?: string; url?: string };
  maxOutputTokens?: number;
}

const optional = (name: string): string | undefined => getInput(name) || undefined;

const lines = (name: string): string[] =>
  getInput(name)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));

/** An expression that comes out empty gets the first choice, which is action.yml's default too. */
function choice<const T extends string>(name: string, choices: readonly T[]): T {
  const written = getInput(name).toLowerCase() || choices[0];
  // `comment: false` is what people try first.
  const meant = written === "true" ? "always" : written === "false" ? "never" : written;
  const chosen = choices.find((each) => each === written || each === meant);
  if (chosen) return chosen;
  throw new UserError({
    cause: `the input "${name}" cannot be "${written}"`,
    fix: `Use one of: ${choices.join(", ")}.`,
  });
}

function address(name: string): string | undefined {
  const written = optional(name);
  if (written === undefined) return undefined;
  if (/^https?:\/\//.test(written) && URL.canParse(written)) return new URL(written).href.replace(/\/*$/, "/");
  throw new UserError({ cause: `the input "${name}" cannot be "${written}"`, fix: "Give an http(s) address." });
}

function count(name: string): number | undefined {
  const written = optional(name);
  if (written === undefined) return undefined;
  if (/^[1-9]\d*$/.test(written)) return Number(written);
  throw new UserError({ cause: `the input "${name}" cannot be "${written}"`, fix: "Give a whole number above 0." });
}

function joining(workspace: string): JoinOptions | undefined {
  const [dir, parts] = [optional("join"), getInput("parts")];
  if (dir === undefined && parts === "") return undefined;
  if (dir !== undefined && /^[1-9]\d*$/.test(parts))
    return { dir: resolve(workspace, dir), parts: Number(parts), title: optional("title") };
  throw new UserError({
    cause: `the inputs "join" and "parts" go together`,
    fix: `Give "join" the folder that holds the parts, and "parts" their number. A job that builds one has "part: true".`,
  });
}

function partOf(folder: string): ActionInputs["part"] {
  const route = partRoute(folder);
  const routes = lines("all-parts").map((each) => partRoute(each.replace(/^\.\/|\/+$/g, "")));
  return { folder, route, otherRoutes: routes.filter((each) => each !== route) };
}

export function readInputs(workspace: string, temporaryFolder: string): ActionInputs {
  const dir = resolve(workspace, getInput("folder"));
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError({
      cause: `the folder "${getInput("folder")}" is not in the workspace`,
      fix: `Run actions/checkout first, and give "folder" relative to the repository's root.`,
    });
  // The start-up has obeyed this one already, before it could report a fault.
  choice("cache", ["true", "false"]);
  const [mode, other] = ["join", "surface", "system"].filter(optional);
  if (other)
    throw new UserError({
      cause: `the inputs "${mode}" and "${other}" do not go together`,
      fix: "Give each a step of its own.",
    });
  const folder = relative(workspace, dir).replaceAll("\\", "/");
  const folderId = createHash("sha256").update(folder).digest("hex").slice(0, 12);
  return {
    dir,
    folderId,
    config: optional("config"),
    failOn: choice("fail-on", FAIL_LEVELS),
    comment: choice("comment", ["always", "on-findings", "never"]),
    site: choice("site", ["auto", "always", "never"]),
    privateSite: choice("private-site", ["false", "true"]) === "true",
    basePath: optional("base-path"),
    subfolder: `${getInput("subfolder")}/`.replace(/\/+/g, "/").replace(/^\.?\//, ""),
    part: choice("part", ["false", "true"]) === "true" ? partOf(folder) : undefined,
    join: joining(workspace),
    peers: lines("peers"),
    peerTokens: optional("peer-tokens"),
    surface: optional("surface") && resolve(workspace, getInput("surface")),
    system: optional("system") ? { repositories: lines("system"), title: optional("title") } : undefined,
    atlasUrl: address("atlas-url"),
    out: resolve(workspace, optional("out") ?? join(temporaryFolder, "archatlas-out", folderId)),
    token: getInput("token"),
    model: {
      key: optional("model-key") ?? process.env.ARCHATLAS_MODEL_KEY,
      url: optional("model-url") ?? process.env.ARCHATLAS_MODEL_URL,
    },
    maxOutputTokens: count("model-max-output-tokens"),
  };
}
