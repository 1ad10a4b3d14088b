import { describe, expect, onTestFinished, test, vi } from "vitest";
import { analyze, estimateModelUse } from "../../src/index.ts";
import { scratch, write } from "../support/repository.ts";
import { faithful, mockProvider } from "./provider.ts";

/** Twelve functions to make claims about, and a few passages. */
const project = (provider, more = "") =>
  write({
    "steps.py": Array.from({ length: 12 }, (_, at) => `def step${at}():\n    return ${at}\n`).join("\n"),
    "archatlas.yml": `model: { provider: ${provider}, name: tiny${more} }
narration: { enabled: true }
mining: { mode: hybrid, min_relations: 0 }`,
  });

const run = (dir, model, options = {}) => analyze({ dir, out: scratch(), cache: false, jobs: 1, model, ...options });

describe.each(["anthropic", "openai"])("with %s", (provider) => {
  test.each([
    ["cuts off", { ending: "cut-off" }, 3],
    ["refuses", { ending: "refused" }, 3],
    ["turns the request down", { status: 400 }, 3],
    ["writes no JSON", { said: "Sure!" }, 5],
  ])("a model that always %s gets few calls", async (_, response, calls) => {
    const { model, requests } = await mockProvider(provider, () => response);
    const result = await run(project(provider), model);
    expect(result.atlas.run.model.asked).toBeGreaterThan(12);
    expect(requests).toHaveLength(calls);
    expect(result.model.warnings.join()).toContain("no more calls were made");
  });

  test("the limit comes from the option, the variable, the config or the default, in that order", async () => {
    const { model, requests } = await mockProvider(provider);
    const dir = project(provider, ", max_calls: 1, max_output_tokens: 64000");
    await run(project(provider, ", max_calls: 1"), model);
    await run(dir, model);
    expect(await estimateModelUse({ dir, cache: false, jobs: 1 })).toMatchObject({ mostOutputTokens: 64_000 });
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv("ARCHATLAS_MODEL_MAX_OUTPUT_TOKENS", "900");
    await run(dir, model);
    await run(dir, model, { maxOutputTokens: 800 });
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([16_000, 64_000, 900, 800]);
    vi.stubEnv("ARCHATLAS_MODEL_MAX_OUTPUT_TOKENS", "16k");
    await expect(run(dir, model)).rejects.toThrow('ARCHATLAS_MODEL_MAX_OUTPUT_TOKENS is "16k"');
  });
});

test("cut-off answers end the calls even with good ones between them", async () => {
  const { model, requests } = await mockProvider("openai", (asked, nth) =>
    nth % 2 === 1 ? { ending: "cut-off" } : faithful(asked),
  );
  const result = await run(project("openai"), model);
  expect(result.model.warnings.join()).toContain("no more calls were made");
  // Up to four calls are under way when the third is cut off.
  expect(requests.length).toBeLessThanOrEqual(9);
});

test("questions that always fail don't keep the next run from the others", async () => {
  const { model } = await mockProvider("openai", (asked) =>
    asked.schema.properties.claims ? faithful(asked) : { ending: "cut-off" },
  );
  const [dir, cache] = [project("openai"), scratch()];
  expect((await run(dir, model, { cache })).atlas.run.model.accepted).toBe(0);
  expect((await run(dir, model, { cache })).atlas.run.model.accepted).toBe(12);
});

test("a reasoning model behind another address gets the limit by the name that it takes", async () => {
  const error = { message: "Unsupported parameter.", param: "max_tokens", code: "unsupported_parameter" };
  const { model, requests } = await mockProvider("openai", (asked) =>
    "max_tokens" in asked.body ? { status: 400, error } : faithful(asked),
  );
  const result = await run(project("openai"), model);
  expect(result.model).toEqual({ calls: requests.length - 1, warnings: [] });
  expect(new Set(requests.slice(1).map(({ body }) => body.max_completion_tokens))).toEqual(new Set([16_000]));
});

test("answers that cannot be kept get a warning, since the next run pays for them again", async () => {
  const { model } = await mockProvider("openai");
  const answersCache = `${write({ file: "" })}/file`;
  const result = await run(project("openai"), model, { cache: scratch(), answersCache });
  expect(result.model.warnings).toEqual([expect.stringContaining("could not be written to the cache")]);
});

test("components that get no passage get a warning", async () => {
  const names = Array.from({ length: 22 }, (_, at) => `part${at}`);
  const dir = write({
    ...Object.fromEntries(names.map((name) => [`${name}/a.py`, "def run(): ...\n"])),
    "archatlas.yml": `model: { provider: openai, name: tiny }
narration: { enabled: true, max_modules: 0 }
components: ${JSON.stringify(names.map((name) => ({ name, paths: name })))}`,
  });
  const { model } = await mockProvider("openai");
  expect((await run(dir, model)).model.warnings).toEqual([
    expect.stringContaining("20 of the 22 top-level components"),
  ]);
});
