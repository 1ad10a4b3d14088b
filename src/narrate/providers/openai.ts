import OpenAI from "openai";
import { type Ask, CLIENT_OPTIONS, type Connection, failureOf, NO_KEY } from "./provider.ts";

const wantsNewName = (error: unknown): boolean =>
  error instanceof OpenAI.BadRequestError &&
  (error.message.includes("max_completion_tokens") ||
    (error.param === "max_tokens" && error.code === "unsupported_parameter"));

/** Chat Completions, since that is what compatible servers have in common. */
export function connect({ key = NO_KEY, url, model, maxOutputTokens, timeoutMs }: Connection): Ask {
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
  // OpenAI has renamed the limit. Some other servers ignore the new name in silence, and so would have no limit.
  // One that needs the new name, as a gateway to a reasoning model does, refuses the old one and says so.
  let usesNewName = /(^|\.)openai\.(azure\.)?com$/.test(new URL(baseURL).hostname);
  return async function ask({ instructions, content, schema }) {
    const limit = usesNewName ? { max_completion_tokens: maxOutputTokens } : { max_tokens: maxOutputTokens };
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
      if (!choice) return { failure: "unreachable" };
      if (choice.message.refusal || choice.finish_reason === "content_filter") return { failure: "refused" };
      return choice.finish_reason === "length" ? { failure: "cut-off" } : { text: choice.message.content ?? "" };
    } catch (error) {
      if ("max_tokens" in limit && wantsNewName(error)) {
        usesNewName = true;
        return ask({ instructions, content, schema });
      }
      return failureOf(error, OpenAI.APIConnectionTimeoutError);
    }
  };
}
