import type { Code, Site } from "../../../model/linked.ts";
import { request } from "../../emit/requests.ts";
import { ownRole, role } from "../../emit/roles.ts";
import { arg, calledName } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework, Rule } from "../../rule.ts";
import { callsAround, eachCall } from "../shared/conventions.ts";
import { inherits, isBare, isOwnCall, RUBY_FILE } from "./syntax.ts";

const CASES =
  /^(Mini[tT]est\.(Test|Spec|Unit\.TestCase)|Test\.Unit\.TestCase|(Acti(ve|on)\w+|Rails\.Generators)\.\w*Test(Case)?)$/;

const isCase = (code: Code | undefined): boolean => !!code && inherits(code, CASES);

const isGroup = (site: Site): boolean => !!site.block && !site.within && !isOwnCall(site) && site.file.test;

const isRSpecGroup = (site: Site): boolean =>
  isGroup(site) && site.receiver.some(({ paths, code }) => paths.includes("RSpec") || code?.name === "RSpec");

const when =
  (holds: (site: Site) => boolean, emit: Emit<Site>): Emit<Site> =>
  (site, program) =>
    holds(site) ? emit(site, program) : [];

/** Without a receiver, `describe` is the one of whichever runner the project has. */
const bareGroups = (file: RegExp): Rule => ({
  id: "test",
  file,
  inTests: true,
  emit: eachCall(
    "describe feature",
    when((site) => isBare(site) && isGroup(site), role("test")),
  ),
});

/** In a controller's test the argument is an action, and no path. */
const isRequest = (site: Site): boolean =>
  site.file.test &&
  isBare(site) &&
  !site.block &&
  !isOwnCall(site) &&
  !callsAround(site).some(({ name }) => name === "draw") &&
  textsOf(site.args[0]).some(({ value }) => value.startsWith("/"));

export const rspec: Framework = {
  id: "rspec",
  label: "RSpec",
  docs: "https://github.com/rspec/rspec-core",
  rules: [
    {
      id: "test",
      file: RUBY_FILE,
      inTests: true,
      emit: eachCall("describe context feature", when(isRSpecGroup, role("test"))),
    },
  ],
};

export const rspecGlobals: Framework = {
  ...rspec,
  uses: ["rspec", "RSpec", "rspec-rails", "rspec-core"],
  rules: [bareGroups(/_spec\.rb$/)],
};

export const minitest: Framework = {
  id: "minitest",
  label: "Minitest",
  docs: "https://github.com/minitest/minitest",
  rules: [
    {
      id: "test",
      inTests: true,
      symbol: ({ kind, name, parent }) => kind === "method" && name.startsWith("test_") && isCase(parent),
      emit: ownRole("test"),
    },
    {
      id: "test",
      file: RUBY_FILE,
      inTests: true,
      emit: eachCall(
        "test it should",
        when((site) => !!site.block && isBare(site) && isCase(site.owner), role("test")),
      ),
    },
  ],
};

export const minitestSpecs: Framework = {
  ...minitest,
  uses: ["minitest"],
  rules: [bareGroups(/(_test|_spec|(^|\/)test_[^/]*)\.rb$/)],
};

export const rackTest: Framework = {
  id: "rack-test",
  label: "Rack::Test",
  docs: "https://guides.rubyonrails.org/testing.html#integration-testing",
  uses: ["rails", "Rails", "rack/test", "rack-test"],
  rules: [
    {
      id: "request",
      file: RUBY_FILE,
      inTests: true,
      emit: eachCall(
        "get post put patch delete",
        when(isRequest, request({ method: calledName, url: arg(0), on: () => [] })),
      ),
    },
  ],
};
