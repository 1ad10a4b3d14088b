import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { ownRole, role } from "../../emit/roles.ts";
import { setting } from "../../emit/settings.ts";
import { arg, chainOf, handler } from "../../picks.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { PYTHON_FILE } from "./picks.ts";

const functionCalled = ({ callee }: Site): Code | undefined =>
  callee.find(({ code, guessed }) => code?.kind === "function" && !guessed)?.code;

/** A file with a main guard is an entry, and so is the function that the guard ends by calling. */
function mainOf(file: SourceFile): Detection[] {
  const { mainLine, path } = file;
  const line = mainLine ?? (path.endsWith("__main__.py") ? 1 : undefined);
  if (line === undefined) return [];
  const calls = line > 1 ? file.sites.filter((site) => site.line >= line && functionCalled(site)) : [];
  const last = calls.findLast(({ argumentOf }) => !argumentOf || !functionCalled(argumentOf));
  const main = last && functionCalled(last);
  return [file, ...(main?.file === file ? [main] : [])].map((target) => ({
    is: "role",
    role: "entry",
    target,
    at: { file: path, line },
  }));
}

export const python: Framework = {
  id: "python",
  label: "Python",
  docs: "https://docs.python.org/3/library/os.html#os.environ",
  rules: [
    {
      id: "env",
      call: "[] get getenv pop",
      from: ["os.environ", "os.getenv"],
      on: /^os\.(getenv|environ(\.\w+)?)$/,
      emit: setting(arg(0, "key"), ({ name }) => name === "[]"),
    },
    { id: "main", file: PYTHON_FILE, emit: mainOf },
  ],
};

export const argparse: Framework = {
  id: "argparse",
  label: "argparse",
  docs: "https://docs.python.org/3/library/argparse.html",
  uses: ["argparse"],
  rules: [
    { id: "command", call: "parse_args parse_known_args parse_intermixed_args", from: "argparse", emit: role("entry") },
    {
      id: "command",
      call: "set_defaults",
      from: "argparse",
      emit: role("entry", {
        target: handler((site) =>
          site.optionNames.flatMap((name) => site.option(name)).filter(({ code }) => code && code.kind !== "class"),
        ),
        label: (site) => chainOf(site).find(({ name }) => name === "add_parser")?.args[0],
      }),
    },
  ],
};

const isTestCase = (code: Code | undefined): boolean =>
  code?.outsideBases.some(
    (path) =>
      path.endsWith("TestCase") && isFrom([path], ["unittest", "django", "rest_framework", "flask_testing", "absl"]),
  ) ?? false;

const isNamedAsTest = ({ name, kind }: Code): boolean =>
  name.startsWith("test") && (kind === "function" || kind === "method");

export const unittest: Framework = {
  id: "unittest",
  label: "unittest",
  docs: "https://docs.python.org/3/library/unittest.html",
  rules: [
    {
      id: "test",
      inTests: true,
      symbol: (code) => isNamedAsTest(code) && isTestCase(code.parent),
      emit: ownRole("test"),
    },
  ],
};

const isCollected = (holder: Code | undefined): boolean =>
  !holder ||
  (holder.kind === "class" && holder.name.startsWith("Test") && !isTestCase(holder) && isCollected(holder.parent));

export const pytest: Framework = {
  id: "pytest",
  label: "pytest",
  docs: "https://docs.pytest.org/en/stable/explanation/goodpractices.html#conventions-for-python-test-discovery",
  rules: [
    {
      id: "test",
      inTests: true,
      symbol: (code) =>
        code.file.suite &&
        isNamedAsTest(code) &&
        isCollected(code.parent) &&
        !code.decorators.some(({ name }) => name === "fixture"),
      emit: ownRole("test"),
    },
  ],
};
