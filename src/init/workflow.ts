import { stringify } from "yaml";

/** Where the site goes: it is the Pages site, a subfolder of an existing one, or only a download from the run. */
export type Publishing =
  { mode: "pages" } | { mode: "subfolder"; siteDir: string; subfolder: string } | { mode: "artifact" };

export interface WorkflowOptions {
  /** What follows `uses:`. */
  action: string;
  /** The default branch. */
  branch: string;
  /** The analysed folder's place in the repository; empty at the root. */
  folder: string;
  /** Folders from the repository's root, each to be built by a job of its own. With none, one job builds `folder`. */
  parts: string[];
  publishing: Publishing;
  privateSite: boolean;
}

/** The most jobs that GitHub makes of one matrix. */
export const MOST_MATRIX_JOBS = 256;

export const scalar = (text: string): string => stringify(text, { lineWidth: 0, version: "1.1" }).trimEnd();

/** In a branch filter these characters make a pattern. */
export const branchFilter = (branch: string): string =>
  /^[a-z][\w./-]*$/i.test(branch) ? scalar(branch) : JSON.stringify(branch.replace(/[!+]/g, "\\$&"));

/** Workflows of one name would share a concurrency group, and cancel each other. */
const workflowName = (folder: string): string => scalar(folder ? `Atlas of ${folder}` : "Atlas");

const withInputs = (inputs: string[]): string =>
  inputs.length > 0 ? `\n        with:${inputs.map((input) => `\n          ${input}`).join("")}` : "";

export const publishingInputs = (publishing: Publishing, privateSite: boolean): string[] => [
  ...(publishing.mode === "subfolder" ? [`subfolder: ${scalar(publishing.subfolder)}`] : []),
  ...(publishing.mode === "artifact"
    ? ["base-path: /", "private-site: true # only those who can read the repository can download an artifact"]
    : privateSite
      ? ["private-site: true # the site is public even if the repository is not"]
      : []),
];

function inputsOf({ folder, parts, publishing, privateSite }: WorkflowOptions): string[] {
  const shared = publishingInputs(publishing, privateSite);
  if (parts.length === 0) return [...(folder ? [`folder: ${scalar(folder)}`] : []), ...shared];
  // A part reads the others' surfaces from the published site, and an artifact has no address.
  const peers = publishing.mode === "artifact" ? [] : [["all-parts: |", ...parts].join("\n            ")];
  return [`folder: \${{ matrix.folder }}`, "part: true", ...peers, ...shared];
}

const upload = (action: string, ...inputs: string[]): string => `
      - if: steps.atlas.outputs.site
        uses: actions/${action}${withInputs(inputs)}`;

const SITE = `\${{ steps.atlas.outputs.site }}`;

const JOINED = `\${{ runner.temp }}/pages-with-atlas`;

const joinExistingSite = (siteDir: string, subfolder: string): string => `
      # If your site has a build, add its steps here, each with the same "if".
      - if: steps.atlas.outputs.site
        name: Put the atlas into the site
        env:
          ATLAS: ${SITE}
          SITE: ${scalar(siteDir)}
          SUBFOLDER: ${scalar(subfolder)}
          JOINED: ${JOINED}
        run: |
          if [ ! -f "$SITE/index.html" ]; then
            echo "::error::$SITE has no index.html, so deploying it would take your site down. Build it first."
            exit 1
          fi
          # Into a copy: a build that ran in a container, as Jekyll's does, leaves a folder that only root may write to.
          mkdir -p "$JOINED/$SUBFOLDER"
          cp -RL "$SITE/." "$JOINED"
          cp -R "$ATLAS/." "$JOINED/$SUBFOLDER"`;

const deployJob = (after: string): string => `

  deploy:
    needs: ${after}
    if: needs.${after}.outputs.site && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5`;

export function publishingSteps(publishing: Publishing, job: string): string {
  if (publishing.mode === "artifact") return upload("upload-artifact@v7", "name: atlas", `path: ${SITE}`);
  const toPages = (path: string): string => upload("upload-pages-artifact@v5", `path: ${path}`) + deployJob(job);
  if (publishing.mode === "pages") return toPages(SITE);
  return joinExistingSite(publishing.siteDir, publishing.subfolder) + toPages(JOINED);
}

export const PERMISSIONS = `
    permissions:
      contents: read`;

const permissionsToAnalyse = ({ mode }: Publishing): string => `${PERMISSIONS}
      pull-requests: write # for the comment${mode === "artifact" ? "" : "\n      pages: read # for the site's address"}`;

const SITE_OUTPUT = `
    outputs:
      site: ${SITE}`;

export const siteOutputFor = ({ mode }: Publishing): string => (mode === "artifact" ? "" : SITE_OUTPUT);

export const CHECKOUT = `
      - uses: actions/checkout@v7
        with:
          persist-credentials: false`;

export const actionStep = (action: string, inputs: string[]): string => `
      - id: atlas
        uses: ${action}${withInputs(inputs)}`;

function oneJob(options: WorkflowOptions): string {
  const { action, publishing } = options;
  return `
  atlas:
    runs-on: ubuntu-latest${permissionsToAnalyse(publishing)}${siteOutputFor(publishing)}
    steps:${CHECKOUT}${actionStep(action, inputsOf(options))}${publishingSteps(publishing, "atlas")}`;
}

function partJobs(options: WorkflowOptions): string {
  const { action, parts, publishing } = options;
  const passOn = [
    `name: atlas-part-\${{ strategy.job-index }}`,
    `path: ${SITE}`,
    "retention-days: 1",
    "overwrite: true",
  ];
  return `
  part:
    strategy:
      fail-fast: false # a finding in one part must not cancel the others' reports
      matrix:
        folder:${parts.map((part) => `\n          - ${scalar(part)}`).join("")}
    runs-on: ubuntu-latest${permissionsToAnalyse(publishing)}${SITE_OUTPUT}
      parts: \${{ strategy.job-total }}
    steps:${CHECKOUT}${actionStep(action, inputsOf(options))}${upload("upload-artifact@v7", ...passOn)}`;
}

function joinJob({ action, publishing }: WorkflowOptions): string {
  const needsCheckout = action.startsWith("./") || publishing.mode === "subfolder";
  const downloads = `\${{ runner.temp }}/atlas-parts`;
  const inputs = [`join: ${downloads}`, `parts: \${{ needs.part.outputs.parts }}`];
  return `

  # Skipped if any part fails, and fails if any is missing. Either way, nothing is published.
  join:
    needs: part
    if: needs.part.outputs.site
    runs-on: ubuntu-latest${needsCheckout ? PERMISSIONS : ""}${siteOutputFor(publishing)}
    steps:${needsCheckout ? CHECKOUT : ""}
      - uses: actions/download-artifact@v8
        with:
          pattern: atlas-part-*
          path: ${downloads}${actionStep(action, inputs)}${publishingSteps(publishing, "join")}`;
}

export const workflowText = (options: WorkflowOptions): string => `name: ${workflowName(options.folder)}

on:
  push:
    branches: [${branchFilter(options.branch)}]
  pull_request:
  merge_group:
  workflow_dispatch:

permissions: {}

concurrency:
  group: \${{ github.workflow }}-\${{ github.ref }}
  cancel-in-progress: \${{ github.event_name == 'pull_request' }}

jobs:${options.parts.length > 0 ? partJobs(options) + joinJob(options) : oneJob(options)}
`;
