import type { Code } from "../../../model/linked.ts";
import { placeOf } from "../../detections.ts";
import { ownRole, role } from "../../emit/roles.ts";
import { setting } from "../../emit/settings.ts";
import { arg, handler, option } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { edited } from "../../text.ts";

const isTestName = (name: string): boolean => /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u.test(name);

/** `TestMain` takes a `testing.M`, and only sets the tests up. */
function isTest({ name, kind, file, parameters }: Code): boolean {
  if (!file.suite || kind !== "function" || !isTestName(name)) return false;
  const taken = parameters.flatMap(({ type }) => type.flatMap(({ paths }) => paths));
  return name.startsWith("Example")
    ? parameters.length === 0
    : parameters.length === 1 && isFrom(taken, ["testing.T", "testing.B", "testing.F"]);
}

export const go: Framework = {
  id: "go",
  label: "Go",
  docs: "https://pkg.go.dev/testing",
  rules: [
    {
      id: "main",
      symbol: ({ name, kind, file }) => name === "main" && kind === "function" && file.packageName === "main",
      emit: ownRole("entry"),
    },
    { id: "test", inTests: true, symbol: isTest, emit: ownRole("test") },
    { id: "env", call: "Getenv LookupEnv", from: ["os", "syscall"], emit: setting(arg(0)) },
  ],
};

const SUITE = "github.com/stretchr/testify/suite";

export const testify: Framework = {
  id: "testify",
  label: "testify",
  docs: `https://pkg.go.dev/${SUITE}`,
  uses: [SUITE],
  rules: [
    {
      id: "test",
      inTests: true,
      extends: SUITE,
      emit: ({ members }) =>
        members
          .filter(({ name }) => name.startsWith("Test"))
          .map((target) => ({ is: "role", role: "test", target, at: placeOf(target) })),
    },
  ],
};

const COBRA = "github.com/spf13/cobra";

export const cobra: Framework = {
  id: "cobra",
  label: "Cobra",
  docs: `https://pkg.go.dev/${COBRA}#Command`,
  uses: [COBRA],
  rules: [
    {
      id: "command",
      call: "Command",
      from: COBRA,
      emit: role("entry", {
        target: handler(option("Run", "RunE")),
        // The rest of `Use` describes the arguments.
        label: (site) => textsOf(site.option("Use")).map((text) => edited(text, (value) => value.replace(/\s.*/s, ""))),
      }),
    },
  ],
};
