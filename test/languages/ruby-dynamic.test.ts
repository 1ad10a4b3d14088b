import { expect, test } from "vitest";
import { edgesInFile, leaving } from "../support/edges.ts";
import { callsOf, graphOf, symbolsOf } from "../support/repository.ts";

const callsFrom = async (caller, code) => leaving(caller, await edgesInFile("call", "a.rb", code));

const absentIn = async (code) => (await graphOf({ "a.rb": code })).absentNames.map(({ name }) => name);

test("what a project adds to a core class is its own, and the rest of that class is not", async () => {
  const code = `class Time; def self.payday; end; end
    class String; def shout = whisper; def whisper; end; end
    class Gem::Tool; def self.run; end; end
    module Kernel; def log; end; end
    def m
      Time.payday; Time.now; Time.new; String.new; "a".shout; "a".upcase; Gem::Tool.run; Gem::Version.new(1); log
    end`;
  expect(await callsFrom("m", code)).toEqual(["-> Time.payday", "~> String.shout", "-> Gem.Tool.run", "-> Kernel.log"]);
  expect(await callsFrom("String.shout", code)).toEqual(["-> String.whisper"]);
  expect(await absentIn(code)).toEqual([]);
});

test("a library's class is reopened only where that library is loaded", async () => {
  const code = "class Pathname; def tidy; end; end\ndef m = Pathname.new";
  expect(await callsFrom("m", `require "pathname"\n${code}`)).toEqual(["-> [pathname]"]);
  expect(await callsFrom("m", code)).toEqual(["-> Pathname"]);
  expect(await callsFrom("m", "class Set; def initialize; end; end\ndef m = Set.new")).toEqual(["-> Set.initialize"]);
  expect(await callsFrom("m", "class Base; end; class Date < Base; end\ndef m = Date.new")).toEqual(["-> Date"]);
});

test.each([
  ["the method that is given it", "class B; def go; end; def self.make(&b) = new.instance_eval(&b); end", "B.make"],
  ["a constructor", "class B; def go; end; def initialize(&b) = instance_exec(&b); end", "B.new"],
  [
    "a method that it is passed on to",
    "class B; def go; end; def run(&) = instance_eval(&); def self.make(&b) = new.run(&b); end",
    "B.make",
  ],
  ["a method that it is kept for", "class B; def self.make(&b) = @b = b; def run = instance_eval(&@b); end", "B.make"],
])("a block's self is in doubt if %s runs it on another object", async (_, builder, call) => {
  const calls = await callsFrom("K.m", `${builder}\nclass K; def go; end; def m = ${call} { go }; end`);
  expect(calls.filter((each) => each.endsWith(".go"))).toEqual([expect.stringMatching(/^~> /)]);
});

test("a block keeps its self where it is only yielded to, and takes that of instance_eval", async () => {
  const code = `class B; def go; end; def self.make(&b) = b.call; end
    class K; def go; end; def m = B.make { go }; def n = B.new.instance_eval { go }; end`;
  expect(await callsFrom("K.m", code)).toEqual(["-> B.make", "-> K.go"]);
  expect(await callsFrom("K.n", code)).toContain("-> B.go");
});

test("classes of one name in two applications stay apart, and both see what they share", async () => {
  expect(
    await callsOf({
      "shop/Gemfile": "",
      "shop/user.rb": "class User; def name; end; def only_shop; end; end",
      "shop/run.rb": "User.new.name\nCore.boot",
      "blog/config.ru": "",
      "blog/user.rb": "class User; def name; end; def m = only_shop; end\nmodule Core; def self.more = boot; end",
      "blog/run.rb": "User.new.name",
      "core/core.gemspec": "Gem::Specification.new",
      "core/lib/core.rb": "module Core; def self.boot; end; end",
    }),
  ).toEqual([
    "blog/run.rb -> blog/user.rb#User",
    "blog/run.rb -> blog/user.rb#User.name",
    "blog/user.rb#User.m ?> only_shop",
    "blog/user.rb#Core.more -> core/lib/core.rb#Core.boot",
    "shop/run.rb -> shop/user.rb#User",
    "shop/run.rb -> shop/user.rb#User.name",
    "shop/run.rb -> core/lib/core.rb#Core.boot",
  ]);
});

test.each([
  "Chosen = X ? A : B\nclass K < Chosen; BODY; end",
  "Chosen = X ? A : B\nclass Mid < Chosen; end\nclass K < Mid; BODY; end",
  "class K < (X ? A : B); BODY; end",
  "if X then Chosen = A else Chosen = B end\nclass Mid < Chosen; end\nclass K < Mid; BODY; end",
  "if X then class K < A; end else class K < B; end end\nclass K; BODY; end",
])("each superclass that may be chosen is possible in %j", async (choice) => {
  const rivals = "class A; def go; end; def up; end; end; class B; def go; end; def up; end; end";
  const code = `${rivals}\n${choice.replace("BODY", "def m = go; def up = super")}`;
  expect(await callsFrom("K.m", code)).toEqual(["~> A.go", "~> B.go"]);
  expect(await callsFrom("K.up", code)).toEqual(["~> A.up", "~> B.up"]);
});

test("more than three versions to choose from leave a call unresolved", async () => {
  const rivals = [..."ABCD"].map((name) => `class ${name}; def go; end; end`).join("\n");
  expect(await callsFrom("K.m", `${rivals}\nclass K < (A || B || C || D); def m = go; end`)).toEqual(["?> go"]);
});

test("a loop over names that are written out makes each method", async () => {
  const code = `class K
      SIZES = { s: 1, l: 2 }.freeze
      %i[red green].each { |colour| define_method("#{colour}?") { check } }
      SIZES.each_key { |size| attr_reader size }
      def check; end
    end
    def m = [K.new.green?, K.new.l, K.new.blue?]`;
  expect((await callsFrom("m", code)).filter((call) => call !== "-> K")).toEqual([
    "-> K.green?",
    "-> K.l",
    "?> ….blue?",
  ]);
  expect(await callsFrom("K.red?", code)).toEqual(["-> K.check"]);
  expect(await absentIn(code)).toEqual(["blue?"]);
});

test.each([
  "names.each { |name| define_method(name) {} }",
  'class_eval "def go; end"',
  "attr_reader(*names)",
  "def self.method_missing(name); end",
  "setting :go",
])("a class cannot be shown to lack a method after %s", async (body) => {
  expect(await absentIn(`class K; ${body}; end\nK.new.go\nK.go`)).not.toContain("go");
});

test("a class is changed from outside by prepend, class_eval and an included hook", async () => {
  const code = `class K; def go; end; end
    module Front; def go; end; end
    module Hook; def self.included(base) = base.class_eval { def self.made; end }; end
    K.send(:prepend, Front)
    K.include Hook
    K.class_eval { def more = go }
    def m = [K.new.go, K.new.more, K.made]`;
  expect((await callsFrom("m", code)).filter((call) => call !== "-> K")).toEqual([
    "-> Front.go",
    "-> K.more",
    "-> Hook.included.made",
  ]);
});

test("a module may give its own methods to an includer's class too", async () => {
  const code = `module Log; def self.included(into) = into.extend(Log); def log; end; end
    class K; include Log; def self.m = log; end`;
  expect(await callsFrom("K.m", code)).toEqual(["-> Log.log"]);
});

test.each(["k.extend(M)", "def k.go; end", "k.define_singleton_method(:go) {}"])(
  "a call of an object's method is only possible after %s",
  async (change) => {
    const calls = await callsFrom(
      "m",
      `module M; end; class K; def go; end; end\ndef m; k = K.new; ${change}; k.go; end`,
    );
    expect(calls).toContain("~> K.go");
  },
);

test.each([
  ["K.new.send(:go)", "-> K.go"],
  ["x.try(:go)", "~> K.go"],
  ["x.map(&:go)", "~> K.go"],
  ["K.new + 1", "-> K.+"],
  ["K.new[1]", "-> K.[]"],
  ["K.new.(1)", "-> K.call"],
  ["K.new.freeze", "-> K.freeze"],
  ["x.depth = 1", "~> K.depth="],
  ["K.new.size += 1", "-> K.size="],
  ["Thread.current.fetch(:k).go", "~> K.go"],
])("%s is a call", async (code, call) => {
  const k =
    "class K; attr_accessor :size, :depth; def go; end; def +(n); end; def [](n); end; def call(n); end; def freeze; end; end";
  expect(await callsFrom("m", `${k}\ndef m(x) = ${code}`)).toContain(call);
});

test("an operator on an unknown value, and a socket's send, reach nothing", async () => {
  const code = `class K; def +(n); end; def go; end; end\ndef m(x) = [x + 1, x.send("go", 0)]`;
  expect(await callsFrom("m", code)).toEqual(["?> x.send"]);
});

test("a project's own version of a macro is called", async () => {
  const code = "class Base; def self.attr_reader(name); end; end\nclass K < Base; attr_reader :size; end";
  expect(await callsFrom("K", code)).toEqual(["-> Base.attr_reader"]);
});

test("scopes, associations and delegations are methods, unless the class writes its own", async () => {
  const code = `class Bed
      scope :dry, -> { thirsty }
      has_many :plants
      belongs_to :owner
      delegate :name, to: :keeper, prefix: true
      def owner = super
      def keeper = Keeper.new
      def self.thirsty; end
    end
    class Keeper; def name; end; end`;
  expect((await symbolsOf({ "a.rb": code })).slice(1, 5)).toEqual([
    "method a.rb#Bed.dry",
    "method a.rb#Bed.plants",
    "method a.rb#Bed.keeper_name",
    "method a.rb#Bed.owner",
  ]);
  expect(await callsFrom("Bed.dry", code)).toEqual(["-> Bed.thirsty"]);
  expect(await callsFrom("Bed.keeper_name", code)).toEqual(["-> Bed.keeper", "~> Keeper.name"]);
});

test("instance and class variables are fields, which their own class and its subclasses refer to", async () => {
  const code = `class K
      @@made = 0
      attr_reader :size
      def initialize; @size = 1; @@made += 1; end
      def self.size = @size
    end
    class Heir < K; def m = @size; end
    class Other; def m = @size; end`;
  expect((await symbolsOf({ "a.rb": code })).filter((each) => each.startsWith("field"))).toEqual([
    "field a.rb#K.@@made",
    "field a.rb#K.@size",
  ]);
  expect((await edgesInFile("reference", "a.rb", code)).sort()).toEqual([
    "Heir.m -> K.@size",
    "K -> K.@@made",
    "K.initialize -> K.@@made",
    "K.initialize -> K.@size",
    "K.size -> K.@size",
  ]);
});

test("a refinement is possible below its using, and nowhere else", async () => {
  const code = `class K; def go; end; def up; end; end
    module Better; refine(K) do def go; end end; end
    class User; using Better; def m = [K.new.go, K.new.up]; end
    def m = K.new.go`;
  expect((await callsFrom("User.m", code)).filter((call) => call !== "-> K")).toEqual([
    "~> K.go",
    "~> Better.go",
    "-> K.up",
  ]);
  expect(await callsFrom("m", code)).toEqual(["-> K", "-> K.go"]);
});

test.each([
  ["class K < A; def go; end; remove_method :go; def m = go; end", "~> K.go"],
  ["class K < A; def m; extend M; go; end; end", "~> A.go"],
  ["class K < A; alias old go; def go; end; def m = old; end", "~> A.go"],
  ["class K; def initialize; @a = A.new; end; def n(a) = instance_variable_set(:@a, a); def m = @a.go; end", "~> A.go"],
  ["Chosen ||= A\nclass K < Chosen; def m = go; end", "~> A.go"],
  ["class S < A; include Singleton; end\nclass K; def m = S.instance.go; end", "~> A.go"],
  ["class B; def m; end; prepend K; end\nmodule K; def m = super; end", "~> B.m"],
])("a call is possible in %j", async (code, call) => {
  expect(await callsFrom("K.m", `module M; end; class A; def go; end; end\n${code}`)).toContain(call);
});
