import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutWorkflowCommands } from "../../src/index.ts";
import { runCli } from "../support/package.ts";
import { history } from "../support/repository.ts";

const COMMAND = /##\[|^[\s\u0085]*::/m;

const run = (cwd: string, GITHUB_ACTIONS: string, ...args: string[]) => runCli(cwd, args, { GITHUB_ACTIONS });

const repository = () =>
  history(
    {
      "##[error]a.py": 'import b\ndef f():\n    """\n::warning::x ##[error]y\n"""\n    b.g()\n',
      "test_##[error].py": "import b\nb.g()\n",
      "b.py": "def g(): ...\n",
      "##[error]/pyproject.toml": "[broken",
      "archatlas.yml": 'rules: [{ name: apart, forbid: { from: "*a.py", to: b.py } }]',
    },
    { "b.py": "def g(x): ...\n" },
  );

test.each([
  "diff HEAD~",
  "diff HEAD~ --format sarif",
  "diff HEAD~ --tests-only",
  "check",
  "export",
  "analyze",
  "expand f",
  "show ##[error]",
  "export --##[error]",
])("in a workflow, %s prints no command", (line) => {
  const { stdout, stderr } = run(repository().dir, "true", ...line.split(" "));
  expect(stdout + stderr).toContain("##\\u005berror]");
  expect(`${stdout}\n${stderr}`).not.toMatch(COMMAND);
});

test("JSON means the same in a workflow, and outside one the source is printed exactly", () => {
  const { dir } = repository();
  const [inside, outside] = ["true", ""].map((flag) => run(dir, flag, "diff", "HEAD~", "--format", "json").stdout);
  expect(inside).not.toBe(outside);
  expect(JSON.parse(inside)).toEqual(JSON.parse(outside));
  expect(run(dir, "", "expand", "f").stdout).toContain("::warning::x ##[error]y");
});

test("no text keeps a command, and no JSON changes its meaning", () => {
  const unit = fc.constantFrom("#", "##", "[", ":", "::", " ", "\n", "\r", "\u0085", "\u2028", "\\", "a");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), (text) => {
      expect(withoutWorkflowCommands(text)).not.toMatch(COMMAND);
      expect(JSON.parse(withoutWorkflowCommands(JSON.stringify(text)))).toBe(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
