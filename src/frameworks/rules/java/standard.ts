import type { Site } from "../../../model/linked.ts";
import type { Detection, Handler } from "../../detections.ts";
import { ownRole, role } from "../../emit/roles.ts";
import { setting } from "../../emit/settings.ts";
import { arg } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { isConcrete } from "../shared/annotations.ts";
import { attribute } from "./picks.ts";
import { propertyOf } from "./properties.ts";

export const platform: Framework = {
  id: "java",
  label: "Java",
  docs: "https://docs.oracle.com/javase/specs/jls/se21/html/jls-12.html#jls-12.1.4",
  rules: [
    {
      id: "main",
      symbol: ({ name, traits, signature }) =>
        name === "main" &&
        traits.includes("static") &&
        /\bvoid main\s*\(([^,]*\bString\b[^,]*(\[|\.\.\.)[^,]*)?\)/.test(signature),
      emit: ownRole("entry"),
    },
    { id: "main", symbol: ({ traits }) => traits.includes("main"), emit: ownRole("entry") },
    {
      id: "env",
      call: "getenv get getOrDefault",
      from: ["System.getenv", "java.lang.System.getenv"],
      on: /getenv(\(\)\.\w+)?$/,
      emit: setting(arg(0)),
    },
  ],
};

/** A placeholder in capitals, which the settings don't hold, is left for the environment to fill. */
const variablesIn = (site: Site): Detection[] =>
  [...(stringOf(attribute()(site)) ?? "").matchAll(/\$\{([A-Z][A-Z\d_]*)[:}]/g)]
    .filter(({ 1: name = "" }) => !propertyOf(site.file, name))
    .map(({ 1: name = "" }) => ({ is: "setting", name, by: site, fallbacks: ["conventional-name"] }));

const BEANS = "org.springframework.beans.factory.annotation";

export const springSettings: Framework = {
  id: "spring-value",
  label: "Spring",
  docs: "https://docs.spring.io/spring-framework/reference/core/beans/annotation-config/value-annotations.html",
  uses: [BEANS],
  rules: [{ id: "env", call: "Value", from: BEANS, emit: variablesIn }],
};

/** On a class, TestNG's annotation makes a test of each public method that is no fixture. */
const tests = ({ decorates }: Site): Handler[] => {
  const isPlain = (decorators: Site[]): boolean =>
    !decorators.some(({ name }) => /^(Before|After|DataProvider|Factory)/.test(name));
  if (decorates?.kind !== "class") return decorates?.kind === "method" ? [{ code: decorates }] : [];
  return decorates.members
    .filter((each) => each.kind === "method" && each.exported && isPlain(each.decorators))
    .map((code) => ({ code }));
};

export const junit: Framework = {
  id: "junit",
  label: "JUnit",
  docs: "https://junit.org/junit5/docs/current/user-guide/#writing-tests-annotations",
  uses: ["org.junit"],
  rules: [
    {
      id: "test",
      call: "Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory",
      from: "org.junit",
      inTests: true,
      emit: role("test", { target: tests }),
    },
  ],
};

export const testNg: Framework = {
  id: "testng",
  label: "TestNG",
  docs: "https://testng.org/#_annotations",
  uses: ["org.testng"],
  rules: [{ id: "test", call: "Test", from: "org.testng", inTests: true, emit: role("test", { target: tests }) }],
};

export const kotlinTest: Framework = {
  id: "kotlin-test",
  label: "kotlin.test",
  docs: "https://kotlinlang.org/api/core/kotlin-test/",
  uses: ["kotlin.test"],
  rules: [{ id: "test", call: "Test", from: "kotlin.test", inTests: true, emit: role("test", { target: tests }) }],
};

/** A spec declares its tests as it is constructed. */
export const kotest: Framework = {
  id: "kotest",
  label: "Kotest",
  docs: "https://kotest.io/docs/framework/testing-styles.html",
  uses: ["io.kotest"],
  rules: [
    {
      id: "test",
      symbol: (code) => isConcrete(code) && isFrom(code.outsideBases, "io.kotest.core.spec"),
      inTests: true,
      emit: ownRole("test"),
    },
  ],
};
