import { expect, test } from "vitest";
import { conventionsOf } from "../support/services.ts";

test("a controller calls the method that its callback names, an inherited one too", async () => {
  const files = `
=== app/controllers/application_controller.rb
class ApplicationController < ActionController::Base
  def sign_in; end
end
=== app/controllers/beds_controller.rb
class BedsController < ApplicationController
  before_action :sign_in, only: :index
  def index; end
end`;
  expect(await conventionsOf(files)).toEqual([
    "app/controllers/beds_controller.rb#BedsController call app/controllers/application_controller.rb#ApplicationController.sign_in (rails/callback)",
  ]);
});
