import { groupBy } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { baseNameOf } from "../model/paths.ts";
import {
  actionStep,
  branchFilter,
  CHECKOUT,
  MOST_MATRIX_JOBS,
  PERMISSIONS,
  publishingInputs,
  publishingSteps,
  scalar,
  siteOutputFor,
  type WorkflowOptions,
} from "./workflow.ts";

export const READ_TOKEN = "ATLAS_READ_TOKEN";

/** Each `OWNER/NAME`, with the name of its file and artifact: its own, or with the owner's where two share it. */
export function repositoriesOf(written: string[]): { repository: string; name: string }[] {
  const odd = written.find((each) => !/^[\w-]+\/\w[\w.-]*$/.test(each));
  if (odd !== undefined)
    throw new UserError({ cause: `"${odd}" is not a repository`, fix: "Give each as OWNER/NAME." });
  const twice = [...groupBy(written, (each) => each.toLowerCase()).values()].find((same) => same.length > 1);
  if (twice) throw new UserError({ cause: `"${twice[0]}" is there twice` });
  if (written.length > MOST_MATRIX_JOBS)
    throw new UserError({
      cause: `a matrix takes at most ${MOST_MATRIX_JOBS} jobs, and there are ${written.length} repositories`,
      fix: 'Give the Action\'s "system" input the addresses of their published atlases instead.',
    });
  const namesakes = groupBy(written, (each) => baseNameOf(each).toLowerCase());
  return written.map((repository) => ({
    repository,
    name:
      namesakes.get(baseNameOf(repository).toLowerCase())?.length === 1
        ? baseNameOf(repository)
        : repository.replace("/", "."),
  }));
}

type SystemWorkflow = Pick<WorkflowOptions, "action" | "branch" | "publishing" | "privateSite"> & {
  repositories: ReturnType<typeof repositoriesOf>;
};

export function systemWorkflowText({ action, branch, publishing, privateSite, repositories }: SystemWorkflow): string {
  const isLocal = action.startsWith("./");
  const file = `surfaces/\${{ matrix.name }}.json`;
  const rows = repositories.map(
    ({ repository, name }) => `\n          - { repository: ${scalar(repository)}, name: ${scalar(name)} }`,
  );
  const system = `system: |${repositories.map(({ name }) => `\n            surfaces/${name}.json`).join("")}`;
  return `name: System atlas

on:
  push:
    branches: [${branchFilter(branch)}]
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: \${{ github.workflow }}

jobs:
  surface:
    strategy:
      fail-fast: false
      matrix:
        include:${rows.join("")}
    runs-on: ubuntu-latest${PERMISSIONS}
    steps:${isLocal ? CHECKOUT : ""}
      - uses: actions/checkout@v7
        with:
          repository: \${{ matrix.repository }}
          token: \${{ secrets.${READ_TOKEN} || github.token }} # a private repository needs the secret
          path: checkout
          persist-credentials: false${actionStep(action, ["folder: checkout", `surface: ${file}`])}
      - uses: actions/upload-artifact@v7
        with:
          name: surface-\${{ matrix.name }}
          path: ${file}
          retention-days: 1
          overwrite: true

  # Runs even if a repository's job fails. The site then names that one as unread.
  system:
    needs: surface
    if: \${{ !cancelled() }}
    runs-on: ubuntu-latest${PERMISSIONS}${publishing.mode === "artifact" ? "" : "\n      pages: read # for the site's address"}${siteOutputFor(publishing)}
    steps:${isLocal || publishing.mode === "subfolder" ? CHECKOUT : ""}
      - uses: actions/download-artifact@v8
        with:
          pattern: surface-*
          merge-multiple: true
          path: surfaces${actionStep(action, [...publishingInputs(publishing, privateSite), system])}${publishingSteps(publishing, "system")}
`;
}
