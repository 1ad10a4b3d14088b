import { chmodSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { writeAgentFiles } from "../../src/init/agents.ts";
import { CLI } from "../support/package.ts";
import { read, scratch, write } from "../support/repository.ts";

// biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills this in.
const WORKSPACE = "${workspaceFolder}";
const withoutBom = (text) => text.replace(/^\uFEFF/, "");

const serversIn = (dir) => ({
  claude: parse(withoutBom(read(dir, ".mcp.json"))).mcpServers,
  cursor: parse(withoutBom(read(dir, ".cursor/mcp.json"))).mcpServers,
  vscode: parse(withoutBom(read(dir, ".vscode/mcp.json"))).servers,
  codex: parseToml(withoutBom(read(dir, ".codex/config.toml"))).mcp_servers,
});

test.each([
  ["linux", "ci/atlas.yml", "archatlas", []],
  ["win32", "ci\\atlas.yml", "cmd", ["/c", "archatlas"]],
] as const)("on %s each agent gets the server in its own file and form", (platform, config, forClaude, before) => {
  const dir = scratch();
  writeAgentFiles(dir, "", config, platform);
  const [command, args] = ["archatlas", ["mcp", "--config", "ci/atlas.yml"]];
  expect(serversIn(dir)).toEqual({
    claude: { archatlas: { command: forClaude, args: [...before, ...args] } },
    cursor: { archatlas: { type: "stdio", command, args: [...args, "--repo", WORKSPACE] } },
    vscode: { archatlas: { type: "stdio", command, args } },
    codex: { archatlas: { command, args } },
  });
});

test("comments, other servers, CRLF and a byte order mark all stay", () => {
  const other = '\t\t"other": { "command": "x" }, // the team\'s\r\n';
  const json = (key) => `\uFEFF// Ours.\r\n{\r\n\t"${key}": {\r\n${other}\t},\r\n\t"inputs": []\r\n}\r\n`;
  const files = {
    "AGENTS.md": "\uFEFF<!-- archatlas:start -->\r\n<!-- archatlas:end -->\r\n",
    ".mcp.json": json("mcpServers"),
    ".cursor/mcp.json": json("mcpServers"),
    ".vscode/mcp.json": json("servers"),
    ".codex/config.toml": '\uFEFF# Ours.\r\nmodel = "m"\r\n[mcp_servers.other]\r\ncommand = "x" # the team\'s',
  };
  const dir = write(files);
  writeAgentFiles(dir, "");
  for (const servers of Object.values(serversIn(dir)))
    expect(Object.keys(servers).sort()).toEqual(["archatlas", "other"]);
  for (const [name, before] of Object.entries(files)) {
    const [oldLines, after] = [before.split("\r\n"), read(dir, name)];
    expect(after.split("\r\n").filter((line) => line && oldLines.includes(line))).toEqual(oldLines.filter(Boolean));
    expect(after).not.toMatch(/[^\r]\n/);
  }
  expect(new Set(writeAgentFiles(dir, "").map(({ outcome }) => outcome))).toEqual(new Set(["unchanged"]));
});

test("a file of comments alone gains the server, and the user's own of that name stays", () => {
  const own = 'mcp_servers."archatlas".command = "mine"\n';
  const dir = write({ ".vscode/mcp.json": "// None yet.", ".cursor/mcp.json": "\uFEFF", ".codex/config.toml": own });
  writeAgentFiles(dir, "");
  expect(read(dir, ".vscode/mcp.json")).toMatch(/^\/\/ None yet\.\n/);
  expect(serversIn(dir)).toMatchObject({ vscode: { archatlas: {} }, cursor: { archatlas: {} } });
  expect(read(dir, ".codex/config.toml")).toBe(own);
});

test.each(["claude", "cursor", "vscode", "codex"])(
  "the entry for %s starts the project's own install",
  async (agent) => {
    const main = pathToFileURL(CLI).href;
    const dir = write({
      "cart.py": "def total(): ...\n",
      "package.json": "{}",
      "node_modules/.bin/archatlas": `#!/usr/bin/env node\nimport(${JSON.stringify(main)});\n`,
      "node_modules/.bin/archatlas.cmd": '@node "%~dp0archatlas" %*\r\n',
    });
    chmodSync(join(dir, "node_modules/.bin/archatlas"), 0o755);
    writeAgentFiles(dir, "");
    const { command, args } = serversIn(dir)[agent].archatlas;
    const client = new Client({ name: "test", version: "1" });
    await client.connect(
      new StdioClientTransport({
        command,
        args: args.map((arg) => arg.replace(WORKSPACE, dir)),
        cwd: agent === "cursor" ? scratch() : dir,
        env: { ARCHATLAS_CACHE_DIR: scratch(), npm_config_offline: "true", npm_config_loglevel: "error" },
      }),
    );
    onTestFinished(() => client.close());
    const { content } = await client.callTool({ name: "search", arguments: { terms: ["total"] } });
    expect(content[0].text).toContain("cart.py");
  },
);
