import type { Code } from "../../../model/linked.ts";
import { ownRole, role } from "../../emit/roles.ts";
import type { Framework } from "../../rule.ts";
import { attributesOf } from "./syntax.ts";

/** PHPUnit's own, and those that frameworks build on it. */
const CASE =
  /^PHPUnit_Framework_TestCase$|^(PHPUnit|Illuminate|Laravel|Orchestra|Symfony|ApiPlatform|Mockery)\\.*TestCase$/;

/** The base that Laravel generates, where it is out of sight. */
const GENERATED = "Tests\\TestCase";

const isMarked = (code: Code): boolean =>
  code.name.startsWith("test") ||
  /(^|\s)@test\b/.test(code.doc ?? "") ||
  attributesOf(code, "PHPUnit\\Framework\\Attributes\\Test").length > 0;

const isTest = (code: Code): boolean =>
  code.kind === "method" &&
  code.exported &&
  !/^[\w ]*\bprotected\b/.test(code.signature) &&
  isMarked(code) &&
  !!code.parent?.outsideBases.some((base) => CASE.test(base) || (code.test && base === GENERATED));

export const phpunit: Framework = {
  id: "phpunit",
  label: "PHPUnit",
  docs: "https://docs.phpunit.de/en/11.5/writing-tests-for-phpunit.html",
  rules: [{ id: "test", inTests: true, symbol: isTest, emit: ownRole("test") }],
};

const PEST = ["test", "it", "describe", "arch"];

export const pest: Framework = {
  id: "pest",
  label: "Pest",
  docs: "https://pestphp.com/docs/writing-tests",
  rules: [
    {
      id: "test",
      call: PEST.join(" "),
      from: PEST,
      inTests: true,
      where: ({ file, owner }) => file.test && !owner,
      emit: role("test"),
    },
  ],
};
