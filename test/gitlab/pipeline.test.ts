import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { NEW_CYCLE, NEW_RATE, SHOP, under } from "../action/project.ts";
import { projectRoot } from "../support/package.ts";
import { commitAll, git, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";
import { jobsFor, PIPELINE, runJob } from "./runner.ts";

const MERGE_REQUEST = { CI_PIPELINE_SOURCE: "merge_request_event", CI_DEFAULT_BRANCH: "main" };
const PUSH = {
  CI_PIPELINE_SOURCE: "push",
  CI_DEFAULT_BRANCH: "main",
  CI_COMMIT_BRANCH: "main",
  CI_PAGES_URL: "https://acme.gitlab.example/shop",
};

function project(files = SHOP) {
  const origin = write(files);
  const first = commitAll(origin);
  const commitOn = (parent: string, changes: Record<string, string>) => {
    git(origin, "switch", "-q", "--detach", parent);
    return commitAll(write(changes, origin));
  };
  return { origin, first, commitOn };
}

test("merge requests are gated, and only the default branch publishes", () => {
  expect([MERGE_REQUEST, PUSH, { ...PUSH, CI_COMMIT_BRANCH: "topic" }].map((each) => jobsFor(each))).toEqual([
    ["architecture"],
    ["architecture-baseline", "pages"],
    [],
  ]);
});

// The jobs are scripts for the Linux image that the pipeline names.
describe.skipIf(ON_WINDOWS)("on the runner's checkout", () => {
  test("a merge request's new cycle fails the job, and is in both reports", () => {
    const { origin, first, commitOn } = project();
    const sha = commitOn(commitOn(first, NEW_CYCLE), { "notes.txt": "" });
    const variables = {
      ...MERGE_REQUEST,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: first,
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: "",
    };
    const { dir, status, log, read, codeQuality } = runJob("architecture", { origin, sha, variables });

    expect(existsSync(join(dir, ".git/info"))).toBe(false);
    expect(git(dir, "rev-parse", "--is-shallow-repository", "--abbrev-ref", "HEAD")).toBe("true\nHEAD");
    expect(status, log).toBe(1);
    expect(log).toContain(read(PIPELINE.architecture.artifacts.paths[0]));
    expect(log).toContain("`new-cycle`");
    expect(codeQuality()).toMatchObject([{ check_name: "new-cycle", location: { path: "src/tax.ts" } }]);
  });

  test("a merged-results pipeline is not blamed for what the target did meanwhile", () => {
    const { origin, first, commitOn } = project();
    const source = commitOn(first, { "src/mine.ts": "export const mine = 1;\n" });
    const target = commitOn(first, NEW_CYCLE);
    git(origin, "merge", "-q", "--no-ff", "-m", "merge", source);
    const variables = {
      ...MERGE_REQUEST,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: first,
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: source,
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: target,
    };
    const sha = git(origin, "rev-parse", "HEAD");
    const { status, log, read, codeQuality } = runJob("architecture", { origin, sha, variables });

    expect(status, log).toBe(0);
    expect(codeQuality()).toEqual([]);
    expect(read("atlas-report/report.md")).toMatch(/No findings \(checked: [^)]+\); 1 change\..*src\/mine\.ts/s);
  });

  test("the baseline holds the standing gaps, so GitLab finds nothing new or fixed in a harmless change", () => {
    const { origin, first, commitOn } = project({ ...SHOP, "tsconfig.json": "{ broken" });
    const baseline = runJob("architecture-baseline", { origin, sha: first, variables: PUSH });
    const variables = { ...MERGE_REQUEST, CI_MERGE_REQUEST_DIFF_BASE_SHA: first };
    const request = runJob("architecture", { origin, sha: commitOn(first, NEW_RATE), variables });

    expect([baseline.status, request.status], baseline.log + request.log).toEqual([0, 0]);
    expect(baseline.codeQuality()).toMatchObject([{ check_name: "analysis-gap" }]);
    expect(request.codeQuality()).toEqual(baseline.codeQuality());
  });

  test("pages builds the commit under the site's path, and not what lies in the work tree", () => {
    const { origin, first } = project();
    const artifacts = [["left-over.ts", write({ "left-over.ts": "export {};\n" })]] as [string, string][];
    const { dir, status, log, read } = runJob("pages", { origin, sha: first, variables: PUSH, artifacts });

    expect(status, log).toBe(0);
    expect(read("public/index.html")).toContain('href="/shop/');
    const hasPage = (path: string) => existsSync(join(dir, "public/modules", path));
    expect(["src/cart.ts", "left-over.ts"].map(hasPage)).toEqual([true, false]);
  });

  test("the manual's jobs for a large repository make one site of the parts", () => {
    const [, jobs = ""] = /```yaml\n(.*?)```/s.exec(readFileSync(join(projectRoot, "docs/gitlab.md"), "utf8")) ?? [];
    const pipeline = { ...PIPELINE, ...parse(jobs) };
    const { origin, first: sha } = project({ ...under("apps/web", SHOP), ...under("services/api", SHOP) });
    const artifacts = pipeline.part.parallel.matrix[0].FOLDER.map((FOLDER: string, at: number) => {
      const variables = { ...PUSH, FOLDER, CI_NODE_INDEX: String(at + 1) };
      const { dir, status, log } = runJob("part", { origin, sha, pipeline, variables });
      expect(status, log).toBe(0);
      return [pipeline.part.artifacts.paths[0].replace("*", at + 1), dir];
    });
    const { status, log, read } = runJob("pages", { origin, sha, pipeline, variables: PUSH, artifacts });

    expect(status, log).toBe(0);
    expect(read("public/index.html")).toMatch(/apps\/web.*services\/api/s);
  });
});
