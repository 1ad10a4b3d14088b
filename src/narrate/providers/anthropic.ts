import Anthropic from "@anthropic-ai/sdk";
import { type Ask, CLIENT_OPTIONS, type Connection, failureOf, NO_KEY } from "./provider.ts";

export function connect({
  key = NO_KEY,
  url = "https://api.anthropic.com",
  model,
  maxOutputTokens,
  timeoutMs,
}: Connection): Ask {
  const client = new Anthropic({ ...CLIENT_OPTIONS, apiKey: key, authToken: null, baseURL: url, timeout: timeoutMs });
  return async ({ instructions, content, schema }) => {
    try {
      const message = await client.messages.create({
        model,
        max_tokens: maxOutputTokens,
        system: instructions,
        messages: [{ role: "user", content }],
        output_config: { format: { type: "json_schema", schema } },
      });
      if (message.stop_reason === "refusal") return { failure: "refused" };
      if (message.stop_reason === "max_tokens") return { failure: "cut-off" };
      if (message.stop_reason === "model_context_window_exceeded") return { failure: "context-full" };
      return { text: message.content.map((block) => (block.type === "text" ? block.text : "")).join("") };
    } catch (error) {
      return failureOf(error, Anthropic.APIConnectionTimeoutError);
    }
  };
}
