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
  publishing: Publishing;
  privateSite: boolean;
}

const scalar = (text: string): string => stringify(text, { lineWidth: 0, version: "1.1" }).trimEnd();

/** In a branch filter these characters make a pattern. */
const branchFilter = (branch: string): string =>
  /^[a-z][\w./-]*$/i.test(branch) ? scalar(branch) : JSON.stringify(branch.replace(/[!+]/g, "\\$&"));

/** Workflows of one name would share a concurrency group, and cancel each other. */
const workflowName = (folder: string): string => scalar(folder ? `Atlas of ${folder}` : "Atlas");

function inputsOf({ folder, publishing, privateSite }: WorkflowOptions): string {
  const inputs = [
    ...(folder ? [`folder: ${scalar(folder)}`] : []),
    ...(publishing.mode === "subfolder" ? [`subfolder: ${scalar(publishing.subfolder)}`] : []),
    ...(publishing.mode === "artifact"
      ? ["base-path: /", "private-site: true # only those who can read the repository can download an artifact"]
      : privateSite
        ? ["private-site: true # the site is public even if the repository is not"]
        : []),
  ];
  return inputs.length > 0 ? `\n        with:${inputs.map((input) => `\n          ${input}`).join("")}` : "";
}

const upload = (action: string, ...inputs: string[]): string => `
      - if: steps.atlas.outputs.site
        uses: actions/${action}
        with:${inputs.map((input) => `\n          ${input}`).join("")}`;

const SITE = `\${{ steps.atlas.outputs.site }}`;

const joinExistingSite = (siteDir: string, subfolder: string): string => `
      # If your site has a build, add its steps here, each with the same "if".
      - if: steps.atlas.outputs.site
        name: Put the atlas into the site
        env:
          ATLAS: ${SITE}
          SITE: ${scalar(siteDir)}
          SUBFOLDER: ${scalar(subfolder)}
        run: |
          if [ ! -f "$SITE/index.html" ]; then
            echo "::error::$SITE has no index.html, so deploying it would take your site down. Build it first."
            exit 1
          fi
          mkdir -p "$SITE/$SUBFOLDER"
          cp -R "$ATLAS/." "$SITE/$SUBFOLDER"`;

const DEPLOY_JOB = `

  deploy:
    needs: atlas
    if: needs.atlas.outputs.site && github.ref_name == github.event.repository.default_branch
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

function publishingSteps(publishing: Publishing): string {
  if (publishing.mode === "artifact") return upload("upload-artifact@v7", "name: atlas", `path: ${SITE}`);
  const toPages = (path: string): string => upload("upload-pages-artifact@v5", `path: ${path}`) + DEPLOY_JOB;
  if (publishing.mode === "pages") return toPages(SITE);
  return joinExistingSite(publishing.siteDir, publishing.subfolder) + toPages(scalar(publishing.siteDir));
}

const FOR_PAGES = `
      pages: read # for the site's address
    outputs:
      site: ${SITE}`;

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

jobs:
  atlas:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment${options.publishing.mode === "artifact" ? "" : FOR_PAGES}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: atlas
        uses: ${options.action}${inputsOf(options)}${publishingSteps(options.publishing)}
`;
