import type { SourceFile } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { ownRole, role } from "../../emit/roles.ts";
import { setting } from "../../emit/settings.ts";
import { arg, decorated } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { attributeNames } from "./attributes.ts";

function topLevelStatements(file: SourceFile): Detection[] {
  const { mainLine: line, path } = file;
  if (line === undefined || file.symbols.some((code) => code.name === "Main" && code.line === line)) return [];
  return [{ is: "role", role: "entry", target: file, at: { file: path, line } }];
}

export const platform: Framework = {
  id: "dotnet",
  label: ".NET",
  docs: "https://learn.microsoft.com/dotnet/csharp/fundamentals/program-structure/main-command-line",
  rules: [
    {
      id: "main",
      symbol: ({ name, kind, traits }) => name === "Main" && kind === "method" && traits.includes("static"),
      emit: ownRole("entry"),
    },
    { id: "main", file: /\.cs$/, emit: topLevelStatements },
    { id: "env", call: "GetEnvironmentVariable", from: "System.Environment", emit: setting(arg(0, "variable")) },
  ],
};

const testFramework = (id: string, label: string, docs: string, from: string, attributes: string): Framework => ({
  id,
  label,
  docs,
  uses: [from],
  rules: [
    { id: "test", call: attributeNames(attributes), from, inTests: true, emit: role("test", { target: decorated }) },
  ],
});

export const testFrameworks: Framework[] = [
  testFramework("xunit", "xUnit", "https://xunit.net/docs/getting-started/v3/getting-started", "Xunit", "Fact Theory"),
  testFramework(
    "nunit",
    "NUnit",
    "https://docs.nunit.org/articles/nunit/writing-tests/attributes.html",
    "NUnit.Framework",
    "Test TestCase TestCaseSource Theory",
  ),
  testFramework(
    "mstest",
    "MSTest",
    "https://learn.microsoft.com/dotnet/core/testing/unit-testing-mstest-writing-tests",
    "Microsoft.VisualStudio.TestTools.UnitTesting",
    "TestMethod DataTestMethod",
  ),
];
