import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { initAgents } from "../../src/index.ts";
import { read, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";

const CODE = { "cart.py": "def total(): ...\n" };
const OTHER_SERVERS = ["created", "created", "created"];
const forClaude = (...words) => {
  const [command, ...args] = ON_WINDOWS ? ["cmd", "/c", ...words] : words;
  return { command, args };
};
const run = async (dir) => (await initAgents({ dir, cache: false, jobs: 1 })).map(({ outcome }) => outcome);

test("it writes the rules, the bearings and the server, and a second run changes nothing", async () => {
  const dir = write(CODE);
  expect(await run(dir)).toEqual(Array(6).fill("created"));
  expect(read(dir, "AGENTS.md")).toMatch(/^<!-- archatlas:start -->\n.*`context`.*core_logic: 1, 1.*end -->\n$/s);
  expect(read(dir, ".claude/rules/archatlas.md")).toBe(read(dir, "AGENTS.md"));
  expect(JSON.parse(read(dir, ".mcp.json"))).toEqual({
    mcpServers: { archatlas: forClaude("archatlas", "mcp") },
  });
  expect(await run(dir)).toEqual(Array(6).fill("unchanged"));
});

test("it keeps what was there", async () => {
  const dir = write({
    ...CODE,
    "AGENTS.md": "# Ours\r\n<!-- archatlas:start -->\r\nold\r\n<!-- archatlas:end -->\r\nBe kind.",
    ".claude/rules/archatlas.md": "Mine.",
    ".mcp.json": '{\n  // theirs\n  "mcpServers": { "other": { "command": "x" } }\n}\n',
    "node_modules/.bin/archatlas": "",
  });
  expect(await run(dir)).toEqual(["updated", "updated", "updated", ...OTHER_SERVERS]);
  expect(read(dir, "AGENTS.md")).toMatch(/^# Ours\r\n<!-- archatlas:start -->\r\n## .*end -->\r\nBe kind\.$/s);
  expect(read(dir, "AGENTS.md")).not.toMatch(/\nold|[^\r]\n/);
  expect(read(dir, ".claude/rules/archatlas.md")).toMatch(/^Mine\.\n\n<!--/);
  expect(read(dir, ".mcp.json")).toContain("// theirs");
  expect(parse(read(dir, ".mcp.json")).mcpServers).toEqual({
    other: { command: "x" },
    archatlas: forClaude("npx", "--no-install", "archatlas", "mcp"),
  });
});

test("the user's own server of that name stays, and a linked AGENTS.md stays a link", async () => {
  const server = '{"mcpServers":{"archatlas":{"command":"mine"}}}';
  const dir = write({ ...CODE, ".mcp.json": server, "CLAUDE.md": "Hello.\n", "AGENTS.md -> CLAUDE.md": "" });
  expect(await run(dir)).toEqual(["updated", "created", "unchanged", ...OTHER_SERVERS]);
  expect(lstatSync(join(dir, "AGENTS.md")).isSymbolicLink()).toBe(true);
  expect(read(dir, "CLAUDE.md")).toMatch(/^Hello\.\n\n<!--/);
});

test.each([
  [{ ".mcp.json": "{ broken" }, ".mcp.json"],
  [{ ".mcp.json": '{"mcpServers": []}' }, ".mcp.json"],
  [{ ".vscode/mcp.json": '{"servers": null}' }, 'with "servers"'],
  [{ ".cursor/mcp.json": "[]" }, ".cursor/mcp.json"],
  [{ ".codex/config.toml": "model = " }, "not valid TOML"],
  [{ ".codex/config.toml": 'mcp_servers = { other = { command = "x" } }' }, "a [mcp_servers.NAME] table"],
  [{ ".codex/config.toml": '[[mcp_servers]]\ncommand = "x"' }, "a [mcp_servers.NAME] table"],
  [{ "AGENTS.md": "<!-- archatlas:start -->\nmine\n" }, "markers"],
  [{ "AGENTS.md": Buffer.from([0xe9, 0x0a]) }, "UTF-8"],
])("with %j, nothing is written", async (files, words) => {
  const dir = write({ ...CODE, ...files });
  await expect(run(dir)).rejects.toThrow(words);
  expect(readdirSync(dir).sort()).toEqual(
    Object.keys({ ...CODE, ...files })
      .map((path) => path.split("/")[0])
      .sort(),
  );
});

test("a link out of the repository is not written through", async () => {
  const outside = write({ keep: "" });
  await expect(run(write({ ...CODE, [`.claude -> ${outside}`]: "" }))).rejects.toThrow("leads out of the repository");
  expect(existsSync(join(outside, "rules"))).toBe(false);
});
