import { z } from "zod";
import { miningModeSchema } from "../model/claims.ts";
import type { Settings } from "../model/settings.ts";
import { providerSchema } from "../model/settings.ts";

const most = (words: string) => z.int().nonnegative().optional().describe(words);

/** The key and the address are not among them: a repository must not choose where its reader's key is sent. */
export const modelKeys = {
  mining: z
    .strictObject({
      mode: miningModeSchema
        .optional()
        .describe("Mine claims from the graph alone (static), or ask a model too (hybrid)."),
      min_relations: most("A model is asked only about symbols with this many certain neighbours. By default 3."),
      max_symbols: most("And only about this many, the most connected first. By default 25."),
    })
    .optional()
    .describe("How claims about symbols are mined."),
  narration: z
    .strictObject({
      enabled: z
        .boolean()
        .describe("Whether a model writes prose for the start page, components, modules and symbols."),
      max_modules: most("How many of the most central modules get prose. By default 15."),
      max_symbols: most("How many of the most connected symbols do. By default 15."),
    })
    .optional()
    .describe("A model's prose. It sends source code to the model's provider."),
  model: z
    .strictObject({
      provider: providerSchema.describe("Whose API to speak. A local or other compatible server is openai."),
      name: z.string().min(1).describe("The model, as its provider names it."),
      max_calls: most("The most calls in one run, retries aside. By default 100."),
      max_output_tokens: z
        .int()
        .positive()
        .optional()
        .describe("The most tokens in one answer, the model's thinking included. By default 16000."),
      timeout_seconds: z
        .number()
        .positive()
        .max(3600)
        .optional()
        .describe("How long to wait for one answer. By default 300."),
    })
    .optional()
    .describe("The model for narration and hybrid mining. Its key comes from ARCHATLAS_MODEL_KEY."),
};

export function readModelKeys({
  mining,
  narration,
  model,
}: z.infer<z.ZodObject<typeof modelKeys>>): Pick<Settings, "mining" | "narration" | "model"> {
  return {
    mining: {
      mode: mining?.mode ?? "static",
      minRelations: mining?.min_relations ?? 3,
      maxSymbols: mining?.max_symbols ?? 25,
    },
    narration: narration?.enabled
      ? { maxModules: narration.max_modules ?? 15, maxSymbols: narration.max_symbols ?? 15 }
      : undefined,
    model: model && {
      provider: model.provider,
      name: model.name,
      maxCalls: model.max_calls ?? 100,
      maxOutputTokens: model.max_output_tokens ?? 16_000,
      timeoutSeconds: model.timeout_seconds ?? 300,
    },
  };
}
