import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { ask, QUERIES, type Query, type QueryName, type SessionOptions } from "../questions.ts";
import { withRepoFlags } from "./options.ts";
import { printLines, showProgress } from "./terminal.ts";

type Flags = SessionOptions & { repo: string; json?: boolean };

interface Field {
  type?: string;
  description?: string;
  enum?: string[];
  default?: unknown;
}

const PLACEHOLDERS: Record<string, string> = { boolean: "", integer: " <n>", array: " <names...>" };

const dashed = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function integer(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** `Behavior` and `#http` are how the answers themselves spell them. */
const oneOf =
  (choices: string[]) =>
  (text: string): string => {
    const choice = choices.find((each) => each.toLowerCase() === text.toLowerCase().replace(/^#/, ""));
    if (choice === undefined) throw new InvalidArgumentError(`It must be one of ${choices.join(", ")}.`);
    return choice;
  };

function optionFor(name: string, field: Field, letter: string | undefined, required: boolean): Option {
  const value = PLACEHOLDERS[field.type ?? ""] ?? ` <${dashed(name)}>`;
  const option = new Option(`${letter ? `-${letter}, ` : ""}--${dashed(name)}${value}`, field.description);
  if (field.enum) option.choices(field.enum).argParser(oneOf(field.enum));
  if (field.type === "integer") option.argParser(integer);
  if (field.default) option.default(field.default);
  return option.makeOptionMandatory(required);
}

function argumentFor(name: string, field: Field, required: boolean): Argument {
  const spelt = field.type === "array" ? `${name}...` : name;
  const argument = new Argument(required ? `<${spelt}>` : `[${spelt}]`, field.description);
  return field.enum ? argument.choices(field.enum) : argument;
}

function addQuery(program: Command, name: QueryName, query: Query): void {
  const { summary, input, arguments: positional = [], letters = {} } = query;
  const { properties, required = [] } = z.toJSONSchema(input, { io: "input" });
  const fields = properties as Record<string, Field>;
  const command = program.command(name).description(summary);
  for (const key of positional) command.addArgument(argumentFor(key, fields[key] ?? {}, required.includes(key)));
  for (const [key, field] of Object.entries(fields))
    if (!positional.includes(key)) command.addOption(optionFor(key, field, letters[key], required.includes(key)));

  withRepoFlags(command.option("--json", "print JSON")).action(async () => {
    const { repo, json, config, jobs, cache, peers, ...flags } = command.opts<Flags>();
    const given: Record<string, unknown> = {
      ...flags,
      ...Object.fromEntries(positional.map((key, at) => [key, command.processedArgs[at]])),
    };
    const answer = await ask(name, given, { dir: repo, config, jobs, cache, peers, onProgress: showProgress });
    await printLines([json ? JSON.stringify(answer.json) : answer.text]);
  });
}

const COMMANDS = (Object.keys(QUERIES) as QueryName[]).filter((name) => !QUERIES[name].toolOnly);

export const isQueryCommand = (name: string | undefined): boolean =>
  name === "mcp" || COMMANDS.includes(name as QueryName);

/** A command for each query, or `only` for the one that will run, and the server that offers them all. */
export function addQueryCommands(program: Command, only?: string): Command {
  for (const name of COMMANDS.filter((each) => (only ?? each) === each)) addQuery(program, name, QUERIES[name]);
  withRepoFlags(program.command("mcp").description("serve the queries to a coding agent, over MCP on stdio")).action(
    async ({ repo, ...flags }: Flags) => {
      const { serveMcp } = await import("../mcp/server.ts");
      await serveMcp(program.version() ?? "", { ...flags, dir: repo });
    },
  );
  return program;
}
