import { expect, test } from "vitest";
import { edgesInFile, leaving } from "../support/edges.ts";
import { callsOf, diffOf, graphOf, symbolsOf } from "../support/repository.ts";

/** What one symbol's edges lead to, in a file of its own. */
const edgesFrom = async (from, code, kind = "call") =>
  leaving(from, await edgesInFile(kind, "a.php", `<?php\n${code}`));

const OTHER =
  "final class B { function go() {} function run(Closure $c) { $c->call($this); } function plain($c) { $c(); } }";

test.each([
  ["Closure::bind(function () { $this->go(); }, $b, B::class);", ["-> B.go"]],
  ["(fn () => $this->go())->call($b);", ["-> B.go"]],
  ["(function () { return fn () => $this->go(); })->bindTo($b);", ["-> B.go"]],
  ["$f = function () { $this->go(); }; $f->call($b);", ["~> K.go", "~> B.go"]],
  ["$b->run(function () { $this->go(); });", ["~> B.go", "~> K.go"]],
  ["Closure::bind(static fn () => self::go(), null, B::class);", ["~> K.go"]],
  ["Str::macro('x', function () { $this->go(); });", ["~> B.go", "~> K.go"]],
  ["$b->plain(function () { $this->go(); });", ["-> K.go"]],
  ["$container->bind('x', function () { $this->go(); });", ["-> K.go"]],
])("$this is the object that the closure may be bound to in %s", async (code, expected) => {
  const calls = await edgesFrom("K.m", `${OTHER} class K { function go() {} function m(B $b) { ${code} } }`);
  expect(calls.filter((call) => call.endsWith(".go"))).toEqual(expected);
});

test.each([
  "/** @param B $x */ function m($x) { $x->go(); }",
  "/** @return B */ function make() {} function m() { make()->go(); }",
  "function m($y) { /** @var B $x */ $x = $y; $x->go(); }",
  "final class A { function b(): B {} } /** @param A $x */ function m($x) { $x->b()->go(); }",
  "function m() { app(B::class)->go(); }",
  "function m(SplQueue $queue) { $queue->dequeue()->go(); }",
  "function swap(&$x) {} function m() { $x = new B(); swap($x); $x->go(); }",
  "function m($row) { $x = new B(); extract($row); $x->go(); }",
  "function m($name) { $x = new B(); $$name = 1; $x->go(); }",
])("a type that nothing enforces leaves the call possible in %s", async (code) => {
  expect((await edgesFrom("m", `${OTHER} ${code}`)).filter((call) => call.endsWith(".go"))).toEqual(["~> B.go"]);
});

test.each([
  ["usort($a, [$this, 'rank']);", ["-> K.rank"]],
  ["return array(self::class, 'rank');", ["-> K.rank"]],
  ["return [__CLASS__, 'rank'];", ["-> K.rank"]],
  ["return ['Shop\\K', 'rank'];", ["-> K.rank"]],
  ["call_user_func('Shop\\K::rank');", ["-> K.rank"]],
  ["array_map('Shop\\slug', $a);", ["-> slug"]],
  ["array_map('slug', $a); echo 'Shop\\slug'; return [[$this, 'rank', 1], ['K', 'rank'], [$a, 'rank']];", []],
])("only a real callable refers to its function in %s", async (code, expected) => {
  const file = `namespace Shop; function slug() {} class K { static function rank() {} function m($a) { ${code} } }`;
  expect(await edgesFrom("K.m", file, "reference")).toEqual(expected);
});

test.each(["Sender::class, Mailer::class", "'Post\\Sender', 'Post\\Mailer'"])(
  "class_alias(%s) keeps a name working",
  async (args) => {
    const calls = await callsOf({
      "a.php": "<?php namespace Post; Mailer::send();",
      "b.php": `<?php namespace Post; class_alias(${args});`,
      "c.php": "<?php namespace Post; class Sender { static function send() {} }",
    });
    expect(calls).toEqual(["a.php -> c.php#Sender.send"]);
  },
);

test("a class with __callStatic or __get cannot be shown to lack a member", async () => {
  const { absentNames } = await graphOf({
    "a.php": `<?php class A { static function __callStatic($n, $a) {} } class B { function __get($n) {} } class C {}
      function m(B $b, C $c) { A::one(); $b->two; $c->three; }`,
  });
  expect(absentNames.map(({ name }) => name)).toEqual(["three"]);
});

test("properties are fields, promoted ones too, and are referred to through declared types", async () => {
  const code = `class Cart {
      public int $total = 0, $count = 0;
      static $made;
      function __construct(public readonly Owner $owner) {}
    }
    class Owner { public $name; }
    function m(Cart $cart, $any) {
      $cart->total = 1;
      Cart::$made++;
      return $cart?->owner->name . $any->count;
    }`;
  expect((await symbolsOf({ "a.php": `<?php ${code}` })).filter((each) => each.startsWith("field"))).toEqual(
    ["Cart.total", "Cart.count", "Cart.made", "Cart.owner", "Owner.name"].map((name) => `field a.php#${name}`),
  );
  expect((await edgesFrom("m", code, "reference")).filter((edge) => edge.includes("."))).toEqual([
    "-> Cart.total",
    "-> Cart.made",
    "-> Cart.owner",
    "-> Owner.name",
  ]);
});

test("a change to a property is its own, and not its class's", async () => {
  const cart = (value) => ({ "a.php": `<?php class Cart { private int $most = ${value}; }` });
  const { changes } = await diffOf(cart(1), cart(2));
  expect(changes.map(({ id, change }) => `${change} ${id}`)).toEqual(["modified a.php#Cart.most"]);
});

test("a model's property runs its relation or accessor, and gives the other model", async () => {
  const code = `class Bed extends Model {
      function owner() { return $this->belongsTo(Owner::class); }
      function plants() { return $this->hasMany(Plant::class)->latest(); }
      function getFullNameAttribute() {}
      function size() {}
      function m() {
        $this->owner->greet();
        foreach ($this->plants as $plant) $plant->greet();
        return $this->full_name . $this->size;
      }
    }
    class Owner { function greet() {} } class Plant { function greet() {} }`;
  expect(await edgesFrom("Bed.m", code)).toEqual(["~> Owner.greet", "~> Plant.greet"]);
  expect(await edgesFrom("Bed.m", code, "reference")).toEqual([
    "-> Bed.owner",
    "-> Bed.plants",
    "-> Bed.getFullNameAttribute",
  ]);
});

test.each([
  ["if ($x instanceof B) $x->go();", ["-> B.go"]],
  ["return $x instanceof B && $x->go();", ["-> B.go"]],
  ["if ($x instanceof B) { $x = f(); $x->go(); }", ["~> B.go", "~> C.go"]],
  ["if ($x instanceof B) {} else $x->go();", ["~> B.go", "~> C.go"]],
  ["$y = match ($x) { 1 => new C(), default => null }; $y->go();", ["-> C.go"]],
  ["$y = new C(); $y();", ["-> C.__invoke"]],
])("the receiver's type is followed in %s", async (code, expected) => {
  const calls = await edgesFrom(
    "m",
    `${OTHER} class C { function go() {} function __invoke() {} } function m($x) { ${code} }`,
  );
  expect(calls.filter((call) => /\.(go|__invoke)$/.test(call))).toEqual(expected);
});
