import { expect, test } from "vitest";
import { entitiesOf, relationsOf, rolesOf } from "../support/services.ts";

test("the environment is read by getenv, $_ENV and Laravel's env", async () => {
  const code = `
=== config/app.php
<?php
namespace Config;
$_ENV['WRITTEN'] = 1;
$env = [];
return [getenv('HOME_DIR'), $_ENV['PORT'] ?? 80, env('APP_KEY', 'secret'), $env['LOCAL']];
`;
  const laravel = `=== composer.json\n{ "require": { "laravel/framework": "^11" } }`;
  expect(await entitiesOf("env", code + laravel)).toEqual(["APP_KEY", "HOME_DIR", "PORT"]);
  expect(await entitiesOf("env", code)).toEqual(["HOME_DIR", "PORT"]);
});

test("a file with a shebang is an entry", async () => {
  const files = "\n=== run.php\n#!/usr/bin/env php\n<?php echo 1;\n=== other.php\n<?php function main() {}";
  expect(await rolesOf("entry", files)).toEqual(["run.php"]);
});

test("PHPUnit's methods and Pest's files are tests, and their requests reach endpoints", async () => {
  const files = String.raw`
=== composer.json
{ "require": { "pestphp/pest": "^3", "laravel/framework": "^11" } }
=== routes/web.php
<?php
Route::post('/carts', fn () => 1);
=== tests/CartTest.php
<?php
use PHPUnit\Framework\Attributes\Test;
abstract class Base extends Illuminate\Foundation\Testing\TestCase {}
class CartTest extends Base {
  function testTotal() { $this->actingAs(1)->postJson('/carts'); }
  /** @test */
  function it_adds() {}
  #[Test] function empties() {}
  function helper($cache) { $cache->post('/carts'); }
}
class Probe { function testConnection() {} }
=== tests/TaxTest.php
<?php
it('adds', function () {});
=== src/quiz.php
<?php
test('spelling');
`;
  expect(await rolesOf("test", files)).toEqual([
    "tests/CartTest.php#CartTest.testTotal",
    "tests/CartTest.php#CartTest.it_adds",
    "tests/CartTest.php#CartTest.empties",
    "tests/TaxTest.php",
  ]);
  expect(await relationsOf("consumes", files)).toEqual(["tests/CartTest.php#CartTest.testTotal consumes POST /carts"]);
});

test("tests are known without a manifest, and a protected method is no test", async () => {
  const files = String.raw`
=== tests/CartTest.php
<?php
class CartTest extends Tests\TestCase { function testTotal() {} protected function testData() {} }
=== tests/TaxTest.php
<?php
test('adds', function () {});
`;
  expect(await rolesOf("test", files)).toEqual(["tests/CartTest.php#CartTest.testTotal", "tests/TaxTest.php"]);
});
