import { setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";

/** Vite sets these itself. */
const BUILT_IN = /^(MODE|DEV|PROD|SSR|BASE_URL)$/;

export const node: Framework = {
  id: "node",
  label: "Node.js",
  docs: "https://nodejs.org/api/process.html#processenv",
  // What a library promises is handed to the function that waits for it.
  callbacks: "then",
  rules: [
    {
      id: "env",
      call: "[]",
      from: ["process.env", "node:process.env", "globalThis.process.env", "Bun.env"],
      on: /\.env$/,
      emit: setting(arg(0)),
    },
    {
      id: "env",
      call: "[]",
      from: "import.meta.env",
      where: (site) => !BUILT_IN.test(stringOf(site.args[0]) ?? ""),
      emit: setting(arg(0)),
    },
    { id: "env", call: "get", from: "Deno.env", emit: setting(arg(0)) },
    {
      id: "main",
      file: /./,
      emit: (file) =>
        file.mainLine
          ? [{ is: "role", role: "entry", target: file, at: { file: file.path, line: file.mainLine } }]
          : [],
    },
  ],
};
