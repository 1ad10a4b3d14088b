import { expect, test } from "vitest";
import { entitiesOf, relationsOf, rolesOf } from "../support/services.ts";

test("ENV is read by key, and neither an assignment nor Rack's env is a read", async () => {
  expect(
    await entitiesOf(
      "env",
      `
=== app.rb
KEY = "API_KEY"
ENV[KEY] || ENV.fetch("PORT", "80")
ENV["WRITTEN"] = "1"
ENV["MODE"] ||= "dev"
ENV.fetch("HOSTS").include?("local")
def call(env) = env["PATH_INFO"]`,
    ),
  ).toEqual(["API_KEY", "HOSTS", "MODE", "PORT"]);
});

test("a file with a main guard is an entry", async () => {
  const files = "\n=== run.rb\nputs 1 if __FILE__ == $0\n=== other.rb\ndef main = 1";
  expect(await rolesOf("entry", files)).toEqual(["run.rb"]);
});

test("RSpec's files and Minitest's methods are tests, and their requests reach endpoints", async () => {
  const files = `
=== Gemfile
gem "rails"
gem "rspec-rails"
=== config/routes.rb
Rails.application.routes.draw { get "carts/:id", to: "carts#show" }
=== spec/cart_spec.rb
RSpec.describe("Cart") { it("shows") { get "/carts/#{1}" } }
=== spec/tax_spec.rb
describe("Tax") { it("adds") {} }
=== test/cart_test.rb
class CartTest < Minitest::Test
  def test_total; end
  def helper; end
end
class TaxTest < ActiveSupport::TestCase
  test("adds") {}
end
class Probe
  def test_connection; end
end
=== lib/shape.rb
describe("a shape") {}`;
  expect(await rolesOf("test", files)).toEqual([
    "spec/cart_spec.rb",
    "spec/tax_spec.rb",
    "test/cart_test.rb#CartTest.test_total",
    "test/cart_test.rb#TaxTest",
  ]);
  expect(await relationsOf("consumes", files)).toEqual(["spec/cart_spec.rb consumes GET /carts/{id}"]);
});
