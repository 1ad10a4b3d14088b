import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { UserError } from "../model/errors.ts";
import { AGENT_GUIDE } from "../report/wording/agents.ts";
import { type Edit, newlineOf, programOf, serverEdits, withBlock } from "./servers.ts";

const START = "<!-- archatlas:start -->";
const END = "<!-- archatlas:end -->";

export interface AgentFile {
  path: string;
  outcome: "created" | "updated" | "unchanged";
}

function rulesText(command: string, bearings: string): string {
  return [
    "## Finding your way in this code",
    "",
    "archatlas holds a graph of this repository's symbols and calls. Ask it before you read whole files: through the",
    `\`archatlas\` MCP tools, or as \`${command} COMMAND\`, such as \`${command} context --task "..."\`.`,
    "",
    ...AGENT_GUIDE,
    "",
    `The bearings, as they were at the last \`${command} init --agents\`, which rewrites this section:`,
    "",
    // Indented, so that a name from the repository is neither Markdown nor a marker.
    ...bearings.split("\n").map((line) => line && `    ${line}`),
  ].join("\n");
}

/** Replaces what stands between the markers, or adds them at the end. */
function betweenMarkers(file: string, before: string, text: string): string {
  const lines = [START, ...text.split("\n"), END];
  const placesOf = (marker: string): number[] =>
    [...before.matchAll(new RegExp(`^${marker}(?=[ \\t]*$)`, "gm"))].map(({ index }) => index);
  const [starts, ends] = [placesOf(START), placesOf(END)];
  if (starts.length + ends.length === 0) return withBlock(before, lines);
  const [[start = Infinity], [end = -1]] = [starts, ends];
  if (starts.length > 1 || ends.length > 1 || start > end)
    throw new UserError({
      at: { file },
      cause: "its archatlas markers are not one pair, so it is not clear what may be replaced",
      fix: `Leave one "${START}" and, after it, one "${END}"; or remove them all.`,
    });
  return before.slice(0, start) + lines.join(newlineOf(before)) + before.slice(end + END.length);
}

/** A link is followed, as `AGENTS.md` often is one, but never out of the repository. */
function refuseLinkOut(dir: string, path: string): void {
  let present = path;
  while (!lstatSync(present, { throwIfNoEntry: false })) present = dirname(present);
  const real = existsSync(present) ? relative(realpathSync(dir), realpathSync(present)) : "..";
  if (/^\.\.($|[\\/])/.test(real) || isAbsolute(real))
    throw new UserError({
      at: { file: relative(dir, present) },
      cause: "it is a link that leads out of the repository, or nowhere",
      fix: "Replace the link with a file or folder.",
    });
}

/** Writes the usage rules and the server's address where coding agents look. If one file is amiss, none is written. */
export function writeAgentFiles(
  dir: string,
  bearings: string,
  config?: string,
  platform = process.platform,
): AgentFile[] {
  const isLocal = existsSync(join(dir, "node_modules/.bin/archatlas"));
  const rules = rulesText(programOf(isLocal).join(" "), bearings);
  const edits: Record<string, Edit> = {
    "AGENTS.md": (name, before) => betweenMarkers(name, before, rules),
    ".claude/rules/archatlas.md": (name, before) => betweenMarkers(name, before, rules),
    ...serverEdits({ isLocal, config, platform }),
  };
  const planned = Object.entries(edits).map(([name, edit]) => {
    const path = join(dir, name);
    refuseLinkOut(dir, path);
    const bytes = existsSync(path) ? readFileSync(path) : undefined;
    const before = bytes?.toString();
    if (bytes && !bytes.equals(Buffer.from(before ?? "")))
      throw new UserError({ at: { file: name }, cause: "it cannot be read as UTF-8 text", fix: "Save it as UTF-8." });
    const mark = before?.startsWith("\uFEFF") ? "\uFEFF" : "";
    return { path, before, after: mark + edit(name, (before ?? "").slice(mark.length)) };
  });
  return planned.map(({ path, before, after }) => {
    if (after === before) return { path, outcome: "unchanged" };
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, after);
    return { path, outcome: before === undefined ? "created" : "updated" };
  });
}
