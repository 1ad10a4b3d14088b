#!/usr/bin/env node
import module from "node:module";
import { constants } from "node:os";
import { type Command, CommanderError } from "commander";
import { tuneEngine, UserError } from "../questions.ts";
import { rootCommand } from "./root.ts";
import { warn } from "./terminal.ts";

const COULD_NOT_BE_DONE = 2;

// A reader such as `head` may stop early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : COULD_NOT_BE_DONE),
);

// A signal ends any process at once, but for a container's first, which the kernel spares unless it has a handler.
if (process.pid === 1)
  for (const signal of ["SIGINT", "SIGTERM"] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));

// From Node 22.8 on, this keeps the compiled form of the modules that are loaded below.
if (!process.argv.includes("--no-cache")) (module as { enableCompileCache?(): unknown }).enableCompileCache?.();

/** Loads only what the command needs: the parsers and all the other commands would take longer than a query does. */
async function programFor(word: string | undefined): Promise<Command> {
  if (word === "--version" || word === "-V") return rootCommand();
  const { addQueryCommands, isQueryCommand } = await import("./queries.ts");
  return isQueryCommand(word) ? addQueryCommands(rootCommand(), word) : (await import("./program.ts")).createProgram();
}

try {
  const program = await programFor(process.argv[2]);
  tuneEngine();
  await program.parseAsync();
} catch (error) {
  const isSystemFault = error instanceof Error && "syscall" in error;
  if (error instanceof UserError || isSystemFault) warn(`archatlas: ${error.message}`);
  else if (!(error instanceof CommanderError))
    warn(`archatlas met a bug of its own. Please report it:\n${(error as Error).stack ?? error}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_BE_DONE;
}
