import { ownRole } from "../../emit/roles.ts";
import { setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

const standard: Framework = {
  id: "c",
  label: "C and C++",
  docs: "https://en.cppreference.com/w/cpp/language/main_function",
  rules: [
    {
      id: "main",
      symbol: ({ kind, line, file }) => kind === "function" && line === file.mainLine,
      emit: ownRole("entry"),
    },
    {
      id: "test",
      inTests: true,
      symbol: ({ name, kind, traits, file }) =>
        traits.includes("test") ||
        (file.suite &&
          kind === "function" &&
          !traits.some((trait) => trait === "prototype" || trait === "macro") &&
          /^test(_|[A-Z])/.test(name)),
      emit: ownRole("test"),
    },
    {
      id: "env",
      call: "getenv",
      from: ["getenv", "std.getenv"],
      // A prototype's default argument has no symbol to be told of.
      where: ({ owner }) => !owner?.traits.includes("prototype"),
      emit: setting(arg(0)),
    },
  ],
};

export const cFrameworks: Framework[] = [standard];
