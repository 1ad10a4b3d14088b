import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const KEY = "sk-test-0123456789abcdef";

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  429: "rate_limit_error",
  500: "api_error",
};

/** Each provider's wire format, as its API reference gives it. */
const WIRES = {
  anthropic: {
    base: "",
    path: "/v1/messages",

    read: ({ system, messages, output_config }) => ({
      instructions: system,
      content: messages[0].content,
      schema: output_config.format.schema,
    }),
    reply: ({ model }, said, ending) => ({
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: ending === "refused" ? [] : [{ type: "text", text: said }],
      stop_reason: { refused: "refusal", "cut-off": "max_tokens" }[ending] ?? "end_turn",
      stop_sequence: null,
      usage: { input_tokens: 1, output_tokens: 1 },
    }),
    error: (status, message) => ({ type: "error", error: { type: ERROR_TYPES[status], message } }),
  },
  openai: {
    base: "/v1",
    path: "/v1/chat/completions",

    read: ({ messages, response_format }) => ({
      instructions: messages[0].content,
      content: messages[1].content,
      schema: response_format.json_schema.schema,
    }),
    reply: ({ model }, said, ending) => ({
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 0,
      model,
      choices: [
        {
          index: 0,
          message: {
            role: "assistant",
            content: ending === "refused" ? null : said,
            refusal: ending === "refused" ? "No." : null,
          },
          finish_reason: ending === "cut-off" ? "length" : "stop",
        },
      ],
      usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
    }),
    error: (status, message) => ({ error: { message, type: ERROR_TYPES[status], param: null, code: null } }),
  },
};

/** An answer that the checks accept: it says only what the brief does. */
export function faithful({ brief, schema }) {
  if (schema.properties.claims) return { answer: { claims: [] } };
  const [neighbour] = brief.neighbours;
  return {
    answer: {
      summary: `This is the ${brief.about}, <b>plainly</b>.`,
      notes: brief.source ? [{ line: 1, text: "It starts here." }] : [],
      relationships: neighbour ? [{ ...neighbour, text: "That matters." }] : [],
    },
  };
}

/** A provider on loopback. `respond` gives `answer`, `said`, an `ending`, a `status` and its `error`, or `hang`. Close it when done. */
export async function startProvider(provider, respond = faithful) {
  const wire = WIRES[provider];
  const requests = [];
  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) =>
      response
        .writeHead(status, { "content-type": "application/json", "retry-after-ms": "1", ...headers })
        .end(JSON.stringify(body));
    if (request.method !== "POST" || request.url !== wire.path) return send(404, wire.error(400, "no such route"));
    const body = JSON.parse(await text(request));
    const prompt = wire.read(body);
    const asked = {
      ...prompt,
      brief: JSON.parse(prompt.content),
      key: request.headers["x-api-key"] ?? request.headers.authorization?.replace("Bearer ", ""),
      headers: request.headers,
      body,
    };
    requests.push(asked);
    const {
      answer,
      said = JSON.stringify(answer),
      ending,
      status,
      error,
      headers,
      hang,
    } = respond(asked, requests.length);
    if (hang) return;
    if (status)
      return send(
        status,
        error ? { error } : wire.error(status, `Incorrect request with the key ${asked.key}`),
        headers,
      );
    send(200, wire.reply(body, ending === "cut-off" ? '{"summary": "This' : said, ending));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { requests, close, model: { key: KEY, url: `http://127.0.0.1:${server.address().port}${wire.base}` } };
}

export async function mockProvider(provider, respond?) {
  const started = await startProvider(provider, respond);
  onTestFinished(started.close);
  return started;
}
