import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { UserError } from "../model/errors.ts";

/** A file's new text, from its text so far. Neither has a byte order mark. */
export type Edit = (file: string, before: string) => string;

export interface ServerOptions {
  /** Whether archatlas is among the project's own packages. Otherwise it is on PATH. */
  isLocal: boolean;
  config?: string;
  platform: NodeJS.Platform;
}

const NAME = "archatlas";

// biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills this in.
const WORKSPACE = "${workspaceFolder}";

/** `--no-install`, so that starting an agent never downloads a package. */
export const programOf = (isLocal: boolean, ...npxFlags: string[]): string[] =>
  isLocal ? ["npx", ...npxFlags, "--no-install", NAME] : [NAME];

export const newlineOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** Adds lines after an empty one, with the text's own line ends. */
export function withBlock(before: string, lines: string[]): string {
  const newline = newlineOf(before);
  const gap = before === "" ? "" : newline.repeat(before.endsWith("\n") ? 1 : 2);
  return before + gap + lines.join(newline) + newline;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Adds the server under `key`, unless the user has one of that name. The rest keeps its comments and its layout. */
const inJson =
  (key: string, [command, ...args]: string[], fields: object = {}): Edit =>
  (file, before) => {
    const errors: ParseError[] = [];
    const config: unknown = parse(before, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const isEmpty = config === undefined;
    const servers = isEmpty ? {} : isObject(config) && (config[key] === undefined ? {} : config[key]);
    if (errors.length > 0 || !isObject(servers))
      throw new UserError({ at: { file }, cause: `it is not a JSON object with "${key}"`, fix: "Mend or remove it." });
    if (NAME in servers) return before;
    const text = isEmpty ? withBlock(before.trim() && before, ["{}"]) : before;
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
    // At the end, it would come between the last server and a comment on that one's line.
    const options = { formattingOptions, getInsertionIndex: () => 0 };
    return applyEdits(text, modify(text, [key, NAME], { ...fields, command, args }, options));
  };

/** Nothing for a text that is not TOML. */
function tomlOf(text: string): Record<string, unknown> | undefined {
  try {
    return parseToml(text, { integersAsBigInt: true });
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** The same for TOML. A table at the end of the file leaves all before it as it is. */
const inToml =
  ([command, ...args]: string[]): Edit =>
  (file, before) => {
    const config = tomlOf(before);
    if (!config) throw new UserError({ at: { file }, cause: "it is not valid TOML", fix: "Mend or remove it." });
    if (isObject(config.mcp_servers) && NAME in config.mcp_servers) return before;
    const after = withBlock(before, [
      `[mcp_servers.${NAME}]`,
      `command = ${JSON.stringify(command)}`,
      `args = [${args.map((arg) => JSON.stringify(arg)).join(", ")}]`,
    ]);
    if (isObject(tomlOf(after)?.mcp_servers)) return after;
    throw new UserError({
      at: { file },
      cause: 'its "mcp_servers" is written in a form that no table can be added to',
      fix: "Give each server a [mcp_servers.NAME] table of its own.",
    });
  };

/** Where each agent looks for a project's MCP servers, and the entry that it needs there. */
export function serverEdits({ isLocal, config, platform }: ServerOptions): Record<string, Edit> {
  const onWindows = platform === "win32";
  const mcp = ["mcp", ...(config === undefined ? [] : ["--config", onWindows ? config.replaceAll("\\", "/") : config])];
  const server = [...programOf(isLocal), ...mcp];
  const stdio = { type: "stdio" };
  return {
    // On Windows npm's commands are .cmd scripts. The other agents find those by themselves; Claude Code asks for cmd.
    ".mcp.json": inJson("mcpServers", onWindows ? ["cmd", "/c", ...server] : server),
    // Cursor does not say which folder it starts a server in.
    ".cursor/mcp.json": inJson(
      "mcpServers",
      [...programOf(isLocal, "--prefix", WORKSPACE), ...mcp, "--repo", WORKSPACE],
      stdio,
    ),
    ".vscode/mcp.json": inJson("servers", server, stdio),
    ".codex/config.toml": inToml(server),
  };
}
