import OpenAI from "openai";
import { type Ask, CLIENT_OPTIONS, type Connection, failureOf, MOST_OUTPUT_TOKENS, NO_KEY } from "./provider.ts";

/** Chat Completions, since that is what compatible servers have in common. */
export function connect({ key = NO_KEY, url, model, timeoutMs }: Connection): Ask {
  const baseURL = url ?? "https://api.openai.com/v1";
  const client = new OpenAI({
    ...CLIENT_OPTIONS,
    apiKey: key,
    adminAPIKey: null,
    organization: null,
    project: null,
    baseURL,
    timeout: timeoutMs,
  });
  // OpenAI has renamed the limit, and other servers know it by the old name.
  const limit = url ? { max_tokens: MOST_OUTPUT_TOKENS } : { max_completion_tokens: MOST_OUTPUT_TOKENS };
  return async ({ instructions, content, schema }) => {
    try {
      const { choices } = await client.chat.completions.create({
        model,
        ...limit,
        messages: [
          { role: "system", content: instructions },
          { role: "user", content },
        ],
        response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
      });
      const [choice] = choices;
      if (choice?.message.refusal || choice?.finish_reason === "content_filter") return { failure: "refused" };
      return choice?.finish_reason === "length" ? { failure: "cut-off" } : { text: choice?.message.content ?? "" };
    } catch (error) {
      return failureOf(error, OpenAI.APIConnectionTimeoutError);
    }
  };
}
