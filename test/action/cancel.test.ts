import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch, write } from "../support/repository.ts";
import { ON_WINDOWS } from "../support/systems.ts";
import { runnerWith } from "./runner.ts";

test.skipIf(ON_WINDOWS).each(["SIGINT", "SIGTERM"] as const)(
  "%s ends a step, and the program that it waits for",
  async (signal) => {
    // The program holds a connection for as long as it lives.
    const server = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const program = `require("node:net").connect(${(server.address() as AddressInfo).port}, "127.0.0.1").resume()`;
    const { actionFolder, node } = await runnerWith(["action/setup/run.ts"], scratch());
    const script = `import { run } from "./action/setup/run.ts"; await run(process.execPath, ["-e", ${JSON.stringify(program)}], {});`;
    write({ "step.mjs": script }, actionFolder);
    const step = spawn(process.execPath, [...node.slice(1), join(actionFolder, "step.mjs")]);
    const [connection] = await once(server, "connection");
    onTestFinished(() => void connection.destroy());
    step.kill(signal);
    const [ending] = await Promise.all([once(step, "exit"), once(connection.resume(), "close")]);
    expect(ending).toEqual([null, signal]);
  },
);
