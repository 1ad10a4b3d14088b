import { ownRole } from "../../emit/roles.ts";
import { setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";

export const standard: Framework = {
  id: "rust",
  label: "Rust",
  docs: "https://doc.rust-lang.org/reference/attributes/testing.html",
  rules: [
    {
      id: "main",
      symbol: ({ name, line, file }) => name === "main" && line === file.mainLine,
      emit: ownRole("entry"),
    },
    { id: "test", symbol: ({ traits }) => traits.includes("test"), inTests: true, emit: ownRole("test") },
    { id: "env", call: "var var_os", from: ["std.env", "dotenv", "dotenvy"], emit: setting(arg(0)) },
    {
      id: "env",
      call: "env option_env",
      from: ["env", "option_env", "std.env", "std.option_env"],
      // Cargo sets these itself.
      where: (site) => !/^(CARGO|OUT_DIR$)/.test(stringOf(site.args[0]) ?? ""),
      emit: setting(arg(0)),
    },
  ],
};
