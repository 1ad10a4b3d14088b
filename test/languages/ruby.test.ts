import { expect, test } from "vitest";
import { edgesInFile } from "../support/edges.ts";
import { callsOf, diffOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

const callsIn = (code: string): Promise<string[]> => edgesInFile("call", "a.rb", code);

test("ids follow the modules written around a symbol, and tell a class method from its namesake", async () => {
  const code = `module Shop
    LIMIT = 1
    Point = Struct.new(:x)
    class Jobs::Sweep
      attr_reader :size
      def initialize; end
      def self.run; end
      def run; end
    end
  end
  def main; end`;
  expect(await symbolsOf({ "a.rb": code })).toEqual([
    "namespace a.rb#Shop",
    "constant a.rb#Shop.LIMIT",
    "class a.rb#Shop.Point",
    "method a.rb#Shop.Point.x",
    "method a.rb#Shop.Point.x=",
    "class a.rb#Shop.Jobs.Sweep",
    "method a.rb#Shop.Jobs.Sweep.size",
    "constructor a.rb#Shop.Jobs.Sweep.initialize",
    "method a.rb#Shop.Jobs.Sweep.run~static",
    "method a.rb#Shop.Jobs.Sweep.run",
    "function a.rb#main",
  ]);
});

test("a symbol has its head, the comment above it and its visibility", async () => {
  const { symbols } = await graphOf({
    "a.rb":
      "# frozen_string_literal: true\nclass A < B\n  # Adds up.\n  def sum(a,\n b: 1) = a\n  private\n  def aid; end\nend",
  });
  expect(symbols.map(({ signature, doc, exported }) => [signature, doc, exported])).toEqual([
    ["class A < B", undefined, true],
    ["def sum(a, b: 1)", "Adds up.", true],
    ["def aid", undefined, false],
  ]);
});

test("a prepended module comes before the class, and the last included one after it", async () => {
  const modules = ["First", "Last", "Front"].map((name) => `module ${name}; def go; end; end`).join("\n");
  const code = `${modules}
    class K; include First; include Last; prepend Front; def go; super; end; end
    K.new.go`;
  expect((await callsIn(code)).sort()).toEqual(["K.go -> Last.go", "a.rb -> Front.go", "a.rb -> K"]);
  expect(await edgesInFile("override", "a.rb", code)).toEqual(
    expect.arrayContaining(["Front.go ~> K.go", "K.go -> Last.go"]),
  );
});

test("extend gives class methods, and include doesn't pass on a module's own", async () => {
  const code = `module Finder; def find; end; end
    module Plain; def self.build; end; end
    module Hooked; module More; def more; end; end; def self.included(base) = base.extend(More); end
    class Base; def self.build; end; end
    class K < Base; extend Finder; include Plain; include Hooked; end
    K.find
    K.build
    K.more`;
  expect(await callsIn(code)).toEqual(["a.rb -> Finder.find", "a.rb -> Base.build", "a.rb -> Hooked.More.more"]);
});

test("a class is one class wherever it is reopened, and a namesake in another module is not", async () => {
  expect(
    await callsOf({
      "a.rb": "module M; module N; class K; def a = b; end; end; end",
      "b.rb": "module M; class N::K; def b = a; end; end",
      "c.rb": "class K; def b; end; end",
    }),
  ).toEqual(["a.rb#M.N.K.a -> b.rb#M.N.K.b", "b.rb#M.N.K.b -> a.rb#M.N.K.a"]);
});

test("an enclosing module's constant comes before an inherited one", async () => {
  const code = `class Base; class Rate; def self.now; end; end; class Only; def self.now; end; end; end
    module M; class Rate; def self.now; end; end
      class K < Base; def a = Rate.now; def b = Only.now; end
    end`;
  expect(await callsIn(code)).toEqual(["M.K.a -> M.Rate.now", "M.K.b -> Base.Only.now"]);
});

test.each([
  ["a parameter", "def m(go) = go"],
  ["a local", "def m; go = 1; go; end"],
  ["a pattern", "def m(x); case x; in {go:} then go; end; end"],
  ["a block that runs on another object", "def m(x) = x.instance_eval { go }"],
  ["a question about it", "def m = defined?(go)"],
  ["a standard module", "def m = JSON.go"],
  ["an instance method, from the class", "def self.m = go"],
])("%s is no call of the class's method", async (_, code) => {
  expect((await callsIn(`class K; def go; end; ${code}; end`)).filter((call) => call.includes("> K.go"))).toEqual([]);
});

test.each([
  ["a subclass overrides it", "class K; def go; end; def m = go; end; class S < K; def go; end; end"],
  ["it is defined on a condition", "class K; def go; end if X; def m = go; end"],
  ["an extender replaces it", "module K; def go; end; def m = go; end; class S; extend K; def self.go; end; end"],
])("a call is only possible when %s", async (_, code) => {
  expect(await callsIn(code)).toEqual(["K.m ~> K.go"]);
});

test("new runs initialize unless the class has its own, and a field has the type of what it is assigned", async () => {
  const code = `class A; def initialize; end; def go; end; alias run go; end
    class B; def self.new; end; end
    class K; def initialize; @a = A.new; end
      def m = @a.run
      def n = B.new
    end`;
  expect(await callsIn(code)).toEqual(["K.initialize -> A.initialize", "K.m -> A.go", "K.n -> B.new"]);
});

test("another script's top-level method is certain only once it is required", async () => {
  const calls = await callsOf({ "a.rb": "def go; end", "b.rb": "require_relative 'a'\ngo", "c.rb": "go" });
  expect(calls).toEqual(["b.rb -> a.rb#go", "c.rb ~> a.rb#go"]);
});

test("require searches the gem's load paths, then its declared gems", async () => {
  const graph = await graphOf({
    "k.gemspec": `Gem::Specification.new { |s| s.name = "k"; s.require_paths = %w[src]; s.add_dependency "rack-test" }`,
    "src/k.rb": `require "rack/test"\nrequire "json"\nautoload :A, "k/a"\nrequire File.expand_path("../k/b", __FILE__)`,
    "src/k/a.rb": "",
    "src/k/b.rb": "",
    "test/k_test.rb": "",
  });
  expect(graph.edges.map(({ to, certainty, timing }) => `${to} ${certainty} ${timing}`)).toEqual([
    "rack-test certain load",
    "json certain load",
    "src/k/a.rb certain deferred",
    "src/k/b.rb certain load",
  ]);
  expect(graph.entrySignals.map(({ file, kind }) => `${kind} ${file}`)).toEqual(["library src/k.rb"]);
  expect(graph.files.filter((file) => file.test).map(({ path }) => path)).toEqual(["test/k_test.rb"]);
});

test("naming an autoloaded constant imports its file, through a module that only a folder declares", async () => {
  expect(
    await importsOf({
      "app/jobs/sweep.rb": "class Sweep; def run = Admin::UserLog.clear && Other; end",
      "app/models/admin/user_log.rb": "class Admin::UserLog; def self.clear; end; end",
      "script/other.rb": "class Other; end",
    }),
  ).toEqual(["app/jobs/sweep.rb -> app/models/admin/user_log.rb deferred"]);
});

test("a change to a method is its own, and layout, quotes and comments are no change", async () => {
  const before = { "a.rb": "class K\n  def a(x)\n    puts('a')\n  end\n  def b = 1 + 2\nend\nK.new\n" };
  const after = { "a.rb": '# Doc\nclass K\n  def a x\n    puts "a" # why\n  end\n\n  def b = 1 - 2\nend\nK.new\n' };
  const { changes } = await diffOf(before, after);
  expect(changes.map(({ id, change }) => `${change} ${id}`)).toEqual(["modified a.rb#K.b"]);
});

test("a heredoc's text belongs to the constant that it is given to", async () => {
  const withText = (text: string) => ({ "a.rb": `class K\n  SQL = <<~END\n    ${text}\n  END\nend\n` });
  const { changes } = await diffOf(withText("select 1"), withText("select 2"));
  expect(changes.map(({ id }) => id)).toEqual(["a.rb#K.SQL"]);
});

test("a test that reopens a class gets no call from the product", async () => {
  expect(
    await callsOf({
      "src/k.rb": "class K; def go; end; def m = go; end",
      "spec/k_spec.rb": "class K; def go; end; end",
    }),
  ).toEqual(["src/k.rb#K.m -> src/k.rb#K.go"]);
});

test("a gem's class is an outside base, and a file with a syntax error keeps its other symbols", async () => {
  const graph = await graphOf({
    Gemfile: 'gem "activerecord"',
    "a.rb": "class User < ActiveRecord::Base; end",
    "b.rb": "def go; end\nclass\ndef (",
  });
  expect(graph.edges.filter(({ kind }) => kind === "inherit").map(({ to }) => to)).toEqual(["activerecord"]);
  expect(graph.files.find(({ path }) => path === "b.rb")?.status).toBe("partial");
  expect(graph.symbols.map(({ id }) => id)).toContain("b.rb#go");
});
