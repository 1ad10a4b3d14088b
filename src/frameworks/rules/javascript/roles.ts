import type { Code, Site } from "../../../model/linked.ts";
import { ownRole, role } from "../../emit/roles.ts";
import { arg, chainOf, handler } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Framework, Rule } from "../../rule.ts";
import { packagesAround } from "./projects.ts";
import { frontEnds } from "./screens/index.ts";
import { setupFiles } from "./test-setup.ts";

/** `db migrate` for `program.command("db").command("migrate <name>")`. */
function commandOf(site: Site): string | undefined {
  const calls = chainOf(site).filter(({ name, args }) => /^(command|Command|name)$/.test(name) && args.length > 0);
  const commands = calls.filter(({ name }) => name !== "name");
  const words = (commands.length > 0 ? commands : calls).map(({ args }) => stringOf(args[0])?.split(" ")[0]);
  return words.reverse().filter(Boolean).join(" ") || undefined;
}

const COMMANDER = ["commander", "@commander-js/extra-typings"];

export const commander: Framework = {
  id: "commander",
  label: "commander",
  docs: "https://github.com/tj/commander.js#commands",
  uses: COMMANDER,
  rules: [
    {
      id: "command",
      call: "action",
      from: COMMANDER,
      emit: role("entry", { target: handler(arg(0)), label: commandOf }),
    },
  ],
};

/** React takes a name in lower case for an HTML element, so only a capital can be a component's. */
const isComponent = ({ kind, name, traits }: Code): boolean =>
  kind === "function" && traits.includes("jsx") && /^(\p{Lu}|default$)/u.test(name);

const makesConstant = ({ owner }: Site): boolean => owner?.kind === "constant";

const react: Framework = {
  id: "react",
  label: "React",
  docs: "https://react.dev/learn/your-first-component",
  uses: ["react", "react-dom", "react-native", "next"],
  rules: [
    { id: "component", symbol: isComponent, emit: ownRole("ui") },
    { id: "component", extends: ["react.Component", "react.PureComponent"], emit: ownRole("ui") },
    { id: "component", call: "memo forwardRef", from: "react", where: makesConstant, emit: role("ui") },
  ],
};

const componentFiles = (id: string, label: string, docs: string, ...others: Rule[]): Framework => ({
  id,
  label,
  docs,
  rules: [{ id: "component", file: new RegExp(`\\.${id}$`), emit: ownRole("ui") }, ...others],
});

export const components: Framework[] = [
  react,
  ...frontEnds,
  componentFiles("vue", "Vue", "https://vuejs.org/guide/scaling-up/sfc.html", {
    id: "component",
    call: "defineComponent",
    from: "vue",
    where: (site) => makesConstant(site) && !site.file.path.endsWith(".vue"),
    emit: role("ui"),
  }),
  componentFiles("svelte", "Svelte", "https://svelte.dev/docs/svelte/svelte-files"),
  componentFiles("astro", "Astro", "https://docs.astro.build/en/basics/astro-components/"),
];

const TEST_CALLS = "test it specify node:test only skip each for concurrent failing fixme extend()";
const GLOBALS = ["test", "it", "specify"];
const RUNNERS = ["vitest", "jest", "mocha"];

const imported = (from: string): Rule => ({
  id: "test",
  call: TEST_CALLS,
  from,
  on: /(^node:test|\.(test|it|specify))(\.(only|skip|each|for|concurrent|failing|fixme|extend\(\)))*$/,
  inTests: true,
  emit: role("test"),
});

/** A runner's globals are declared nowhere. In a test file they are those of the runner that its package lists. */
const globalsOf = (runner: string | undefined): Rule => ({
  id: "test",
  call: TEST_CALLS,
  from: GLOBALS,
  where: ({ file, args }) => file.test && args.length > 0,
  inTests: true,
  emit(site, program) {
    const listed = packagesAround(program, site.file.path).flatMap(({ dependencies }) => dependencies);
    return listed.find((name) => RUNNERS.includes(name)) === runner ? role("test")(site, program) : [];
  },
});

const runner = (id: string, label: string, docs: string, ...rules: Rule[]): Framework => ({ id, label, docs, rules });

export const testRunners: Framework[] = [
  runner("vitest", "Vitest", "https://vitest.dev/api/", imported("vitest"), globalsOf("vitest"), setupFiles("vitest")),
  runner(
    "jest",
    "Jest",
    "https://jestjs.io/docs/api",
    imported("@jest/globals"),
    globalsOf("jest"),
    setupFiles("jest"),
  ),
  runner("mocha", "Mocha", "https://mochajs.org/#interfaces", imported("mocha"), globalsOf("mocha")),
  runner("node", "Node.js", "https://nodejs.org/api/test.html", imported("node:test")),
  runner("playwright", "Playwright", "https://playwright.dev/docs/api/class-test", imported("@playwright/test")),
  runner("test-globals", "Test globals", "https://jestjs.io/docs/api", globalsOf(undefined)),
];
