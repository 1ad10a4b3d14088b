import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { AGENT_GUIDE, openSession, QUERIES, type QueryName, type Session, type SessionOptions } from "../questions.ts";

const json = z.boolean().default(false).describe("answer in JSON, which costs several times the tokens");

function addTool(server: McpServer, session: Session, name: QueryName): void {
  const { summary, input, toolDefaults } = QUERIES[name];
  server.registerTool(
    name,
    {
      description: `${summary[0]?.toUpperCase()}${summary.slice(1)}.`,
      inputSchema: input.extend({ json }).strict(),
      annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
    },
    // The SDK hands what this throws to the model, as the tool's error.
    async ({ json: wantsJson, ...given }): Promise<CallToolResult> => {
      const answer = await session.ask(name, { ...toolDefaults, ...given });
      if (!wantsJson) return { content: [{ type: "text", text: answer.text }] };
      return { content: [{ type: "text", text: JSON.stringify(answer.json) }], structuredContent: answer.json };
    },
  );
}

/** Serves every query as a tool on standard input and output, until the client closes them. */
export async function serveMcp(version: string, options: SessionOptions): Promise<void> {
  const instructions = [...AGENT_GUIDE, "Where a note names a flag such as --limit, pass the parameter of that name."];
  const server = new McpServer({ name: "archatlas", version }, { instructions: instructions.join("\n") });
  const session = openSession(options);
  for (const name of Object.keys(QUERIES) as QueryName[]) addTool(server, session, name);
  await server.connect(new StdioServerTransport());
}
