import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { context } from "@actions/github";
import { buildSystem, describeSite, loadSurface } from "archatlas";
import type { ActionInputs } from "./inputs.ts";
import { outputSite } from "./outputs.ts";
import { pagesPath } from "./pages.ts";
import { mayPublish } from "./site.ts";
import type { StepContext } from "./step.ts";

/** The folder may be any repository's checkout, so nothing here asks about the event. */
export async function writeSurface(
  file: string,
  { inputs, feedback }: Pick<StepContext, "inputs" | "feedback">,
): Promise<void> {
  const surface = await loadSurface({ dir: inputs.dir, config: inputs.config, commit: "HEAD", cache: false });
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(surface)}\n`);
  feedback.remark("Wrote the surface.", `${surface.name} at ${surface.commit}`);
}

export async function writeSystem(
  system: NonNullable<ActionInputs["system"]>,
  step: Pick<StepContext, "inputs" | "api" | "feedback">,
): Promise<void> {
  const { inputs, api, feedback } = step;
  if (!(await mayPublish(step))) return;
  const built = await buildSystem({
    repositories: system.repositories,
    title: system.title ?? context.repo.repo,
    basePath: inputs.basePath ?? `${await pagesPath(api)}${inputs.subfolder}`,
    out: inputs.out,
    peerTokens: inputs.peerTokens,
    cache: false,
  });
  outputSite(built);
  const unread = built.repositories.flatMap(({ name, problem }) => (problem ? `${name}: ${problem}` : []));
  if (unread.length > 0)
    feedback.tell("warning", "Not every repository could be read. The site says so.", unread.join("\n"));
  feedback.remark(`Built the system's atlas (${describeSite(built)}), to be served under \`${built.basePath}\`.`);
}
