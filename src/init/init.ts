import { lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, resolve } from "node:path";
import { CONFIG_NAMES } from "../config/settings.ts";
import { UserError } from "../model/errors.ts";
import { askGit, commitOf, gitLine, prefixOf } from "../snapshot/git.ts";
import { actionAddress, howToNameAction, type OwnManifest } from "./address.ts";
import { configText } from "./config.ts";
import { partsOf, warningsOnParts } from "./parts.ts";
import { READ_TOKEN, repositoriesOf, systemWorkflowText } from "./system-workflow.ts";
import { type Publishing, workflowText } from "./workflow.ts";

export const INIT_MODES = ["pages", "subfolder", "artifact"] as const;

export interface InitOptions {
  /** The folder to analyse. By default the current one. */
  dir?: string;
  /** `OWNER/REPO@REF`. By default from the `repository` of archatlas's package.json; with neither, no workflow is written. */
  action?: string;
  /** By default `subfolder` if there is a `siteDir`, and otherwise `pages`. */
  mode?: (typeof INIT_MODES)[number];
  /** The folder that holds the existing site once it is built, relative to the repository's root. */
  siteDir?: string;
  /** Where the atlas goes in that site. By default `atlas`. */
  subfolder?: string;
  /** The default branch. By default that of `origin`. */
  branch?: string;
  /** Publish the site even if the repository is private. */
  privateSite?: boolean;
  /** Folders, relative to `dir`, each built by a job of its own and joined into one site. No config is written then. */
  split?: string[];
  /** Repositories, each as `OWNER/NAME`. Only the workflow that makes one atlas of them all is written then. */
  system?: string[];
}

export interface InitResult {
  /** A file that was there already is left as it is. */
  files: { path: string; written: boolean }[];
  /** What to know before committing the workflow. */
  warnings: string[];
  nextSteps: string[];
}

/** These end up in a shell script, a workflow expression's reach and an address. */
function plainPath(flag: string, written: string): string {
  const path = posix.normalize(written.replaceAll("\\", "/")).replace(/\/$/, "");
  if (/^[\w.][\w./@+-]*$/.test(path) && !/^\.\.(\/|$)/.test(path)) return path;
  throw new UserError({
    cause: `${flag} cannot be "${written}"`,
    fix: "Give a relative path of letters, digits and ._-@+ that stays inside its parent.",
  });
}

function publishingOf({ mode, siteDir, subfolder }: InitOptions): Publishing {
  const forSubfolder = siteDir !== undefined || subfolder !== undefined;
  if (mode !== "subfolder" && !forSubfolder) return { mode: mode ?? "pages" };
  if (mode && mode !== "subfolder")
    throw new UserError({ cause: "--site-dir and --subfolder go only with --mode subfolder" });
  if (siteDir === undefined)
    throw new UserError({
      cause: "the atlas is deployed together with the existing site, so the workflow must know where that is",
      fix: "Pass --site-dir with the folder that holds the site once it is built, such as docs or _site.",
    });
  const inside = plainPath("--subfolder", subfolder ?? "atlas");
  if (inside.split("/").some((segment) => segment.startsWith(".")))
    throw new UserError({
      cause: `--subfolder cannot be "${subfolder}"`,
      fix: "Name a folder that does not start with a dot: hidden folders are left out of the upload.",
    });
  return { mode: "subfolder", siteDir: plainPath("--site-dir", siteDir), subfolder: inside };
}

/** The current branch comes last, since set-up is often done on a branch of its own. */
function defaultBranchOf(dir: string): string {
  if (prefixOf(dir) === undefined) return "main";
  const targetOf = (ref: string): string | undefined => askGit(dir, ["symbolic-ref", "--quiet", "--short", ref]);
  const ofOrigin = targetOf("refs/remotes/origin/HEAD")?.replace(/^origin\//, "");
  const usual = ["main", "master"].find((name) => commitOf(dir, `refs/heads/${name}`));
  return ofOrigin ?? usual ?? targetOf("HEAD") ?? "main";
}

const NO_ADDRESS = `a workflow's "uses:" needs the Action's address, and this copy of archatlas does not know its own`;
const PUBLIC_SITE = "A Pages site is public even when its repository is private";
const SWITCH_PAGES_ON = `In the repository's settings, under Pages, set the source to "GitHub Actions".`;

function adviceOn(publishing: Publishing, privateSite: boolean): Omit<InitResult, "files"> {
  const commit = "Commit and push.";
  if (publishing.mode === "artifact")
    return { warnings: [], nextSteps: [commit, `Download "atlas" from the run, and serve it with any static server.`] };
  const privacy = privateSite
    ? `${PUBLIC_SITE}, and the atlas shows your source code.`
    : `${PUBLIC_SITE}, so a private one gets no site until the workflow says "private-site: true".`;
  const replacing =
    publishing.mode === "pages"
      ? "Deploying replaces this repository's Pages site, if it has one. To keep that, delete the workflow and run " +
        "init again with --mode subfolder --site-dir DIR, or with --mode artifact."
      : `Deploying replaces the Pages site with ${publishing.siteDir} and the atlas. Add your site's build steps ` +
        "where the workflow says, and remove any other workflow that deploys it.";
  return { warnings: [replacing, privacy], nextSteps: [SWITCH_PAGES_ON, commit] };
}

type InitFile = InitResult["files"][number];

/** The first of `paths` that is there, even as a link that leads nowhere. */
function keptOf(paths: string[]): InitFile | undefined {
  const present = paths.find((path) => lstatSync(path, { throwIfNoEntry: false }));
  return present === undefined ? undefined : { path: present, written: false };
}

/** Writes the first of `paths`, unless any of them is there. */
function writeOnce(paths: string[], textOf: () => string): InitFile {
  const kept = keptOf(paths);
  if (kept) return kept;
  const [path = "", text] = [paths[0], textOf()];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { flag: "wx" });
  return { path, written: true };
}

const ownManifest = (): OwnManifest => createRequire(import.meta.url)("../../package.json");

function initSystem(options: InitOptions, system: string[], root: string): InitResult {
  if (options.split)
    throw new UserError({ cause: "--system and --split each write a workflow of their own, so give one" });
  const [repositories, publishing, privateSite] = [
    repositoriesOf(system),
    publishingOf(options),
    options.privateSite ?? false,
  ];
  const action = actionAddress(options.action, ownManifest());
  if (!action) throw new UserError({ cause: NO_ADDRESS, fix: howToNameAction(ownManifest()) });
  const paths = ["yml", "yaml"].map((extension) => join(root, ".github/workflows", `system-atlas.${extension}`));
  const branch = options.branch ?? defaultBranchOf(root);
  const workflow = writeOnce(paths, () =>
    systemWorkflowText({ action, branch, publishing, privateSite, repositories }),
  );
  if (!workflow.written) return { files: [workflow], warnings: [], nextSteps: [] };
  const { warnings, nextSteps } = adviceOn(publishing, privateSite);
  const shown =
    "The site shows every listed repository's endpoints, tables, exports and file names, a private one's too.";
  const token = `If any is private, add a secret ${READ_TOKEN} that may read its contents.`;
  return { files: [workflow], warnings: [...warnings, shown], nextSteps: [token, ...nextSteps] };
}

/** Writes a GitHub workflow at the repository's root and a commented config in the folder. Overwrites nothing. */
export function init(options: InitOptions = {}): InitResult {
  const dir = resolve(options.dir ?? ".");
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError({ cause: `there is no folder ${dir}` });
  const publishing = publishingOf(options);
  const privateSite = options.privateSite ?? false;
  const prefix = prefixOf(dir);
  const root = prefix === undefined ? dir : gitLine(dir, ["rev-parse", "--show-toplevel"]);
  if (options.system) return initSystem(options, options.system, root);
  const folder = prefix ?? "";
  if (folder.includes("${{")) throw new UserError({ cause: `GitHub would read "${folder}" as an expression` });
  const parts = partsOf(options.split ?? [], dir, folder);

  const name = folder ? `atlas-${folder.replace(/[^\p{L}\p{N}_.]+/gu, "-")}` : "atlas";
  const workflowPaths = ["yml", "yaml"].map((extension) => join(root, ".github/workflows", `${name}.${extension}`));
  const configPaths = CONFIG_NAMES.map((each) => join(dir, each));
  const manifest = ownManifest();
  const action = actionAddress(options.action, manifest);
  const workflow = action
    ? writeOnce(workflowPaths, () => {
        const branch = options.branch ?? defaultBranchOf(dir);
        return workflowText({ action, branch, folder, parts, publishing, privateSite });
      })
    : keptOf(workflowPaths);
  if (!workflow) {
    const fix = howToNameAction(manifest);
    // A split has no config, so nothing at all would be written.
    if (parts.length > 0) throw new UserError({ cause: NO_ADDRESS, fix });
    const files = [writeOnce(configPaths, configText)];
    const warnings = [`No workflow was written: ${NO_ADDRESS}.`];
    return { files, warnings, nextSteps: [`For a GitHub workflow, run init again. ${fix}`] };
  }
  const advice = workflow.written ? adviceOn(publishing, privateSite) : { warnings: [], nextSteps: [] };
  if (parts.length > 0) {
    const warnings = workflow.written ? warningsOnParts(dir) : ["To split the workflow, delete it and run init again."];
    return { files: [workflow], ...advice, warnings: [...advice.warnings, ...warnings] };
  }
  return { files: [workflow, writeOnce(configPaths, configText)], ...advice };
}
