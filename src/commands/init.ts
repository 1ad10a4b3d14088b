import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { CONFIG_NAMES } from "../config/settings.ts";
import { proposeLayers } from "../diff/rules/propose.ts";
import { configText } from "../init/config.ts";
import { type InitOptions, type InitResult, init } from "../init/init.ts";
import { UserError } from "../model/errors.ts";
import { analyzeGraph, type GraphOptions } from "../pipeline/graph.ts";
import { titleOf } from "../pipeline/repository.ts";

/** As `init`, and a new config has the layers that the code already keeps, as commented rules. */
export async function initWithLayers(
  options: InitOptions & Pick<GraphOptions, "jobs" | "cache" | "onProgress"> = {},
): Promise<InitResult> {
  const result = init(options);
  const config = result.files.find(({ path, written }) => written && CONFIG_NAMES.includes(basename(path)));
  if (!config) return result;
  try {
    const { dir, jobs, cache, onProgress } = options;
    const analysis = await analyzeGraph({ dir, jobs, cache, onProgress });
    const proposals = proposeLayers(analysis, analysis.settings, titleOf(analysis));
    if (proposals.length === 0) return result;
    writeFileSync(config.path, configText(proposals));
    const step = `${basename(config.path)} ends with layers that the code already keeps. Uncomment "rules:" and those that you mean.`;
    return { ...result, nextSteps: [...result.nextSteps.slice(0, -1), step, ...result.nextSteps.slice(-1)] };
  } catch (error) {
    // A project may be set up before it has any code.
    if (!(error instanceof UserError)) throw error;
    return { ...result, warnings: [...result.warnings, `No layers were proposed: ${error.message.split("\n")[0]}`] };
  }
}
