import { expect, test } from "vitest";
import { conventionsOf } from "../support/services.ts";

/** What the named routes in a repository lead to, without the files. */
const usesIn = async (files) =>
  (await conventionsOf(files))
    .filter((edge) => edge.endsWith("/named-route)"))
    .map((edge) => edge.replace(/\S+#| reference| \(.*/g, ""));

const actions = (...names) => names.map((name) => `def ${name}; end`).join("\n");

test("a Rails route's helper leads to its action, by the name that Rails gives it", async () => {
  const helpers = `root_path admin_beds_path new_admin_bed_url edit_admin_bed_path water_admin_bed_path
    dry_admin_beds_path admin_bed_plants_path admin_plant_path sheep_index_path gate_path opening_hours_path join_path`;
  const files = `
=== config/routes.rb
Rails.application.routes.draw do
  root "pages#home"
  get "opening-hours", to: "pages#hours"
  get "/signup/:code", to: "pages#signup", as: :join
  get "secret", to: "pages#home", as: nil
  resources :sheep, only: :index
  resource :gate, only: :show
  namespace :admin do
    resources :beds do
      post :water, on: :member
      collection { get :dry }
      resources :plants, shallow: true
    end
  end
end
=== app/controllers/all.rb
class PagesController < ActionController::Base
  ${actions("home", "hours", "signup").replaceAll("\n", "; ")}
end
class SheepController; def index; end; end
class GatesController; def show; end; end
module Admin
  class BedsController
${actions("index", "new", "edit", "show", "destroy", "water", "dry")}
  end
  class PlantsController
${actions("index", "show")}
  end
end
=== app/helpers/links.rb
module Links
${helpers
  .split(/\s+/)
  .map((name) => `def to_${name} = ${name}`)
  .join("\n")}
  def remove(bed) = link_to("Remove", admin_bed_path(bed), method: :delete)
  def afar = Rails.application.routes.url_helpers.admin_bed_url(1)
  def lookalikes(file) = [file.gate_path, secret_path, sheep_index_url]
  def sheep_index_url = "/flock"
end`;
  expect(await usesIn(files)).toEqual([
    "Links.afar Admin.BedsController.show",
    "Links.remove Admin.BedsController.destroy",
    "Links.to_admin_bed_plants_path Admin.PlantsController.index",
    "Links.to_admin_beds_path Admin.BedsController.index",
    "Links.to_admin_plant_path Admin.PlantsController.show",
    "Links.to_dry_admin_beds_path Admin.BedsController.dry",
    "Links.to_edit_admin_bed_path Admin.BedsController.edit",
    "Links.to_gate_path GatesController.show",
    "Links.to_join_path PagesController.signup",
    "Links.to_new_admin_bed_url Admin.BedsController.new",
    "Links.to_opening_hours_path PagesController.hours",
    "Links.to_root_path PagesController.home",
    "Links.to_sheep_index_path SheepController.index",
    "Links.to_water_admin_bed_path Admin.BedsController.water",
  ]);
});

test("a Laravel route's name leads to its action, with its groups' names before it", async () => {
  const files = String.raw`
=== composer.json
{"require":{"laravel/framework":"*"}}
=== routes/web.php
<?php
use Illuminate\Support\Facades\Route;
Route::get('/', [Beds::class, 'home'])->middleware('web')->name('home');
Route::name('first')->get('/first', [Beds::class, 'first']);
Route::name('admin.')->group(function () {
    Route::get('/old', ['as' => 'old', 'uses' => 'Beds@old']);
    Route::resource('beds', Beds::class)->name('show', 'bed');
});
=== app/Beds.php
<?php
class Beds { function home() {} function first() {} function old() {} function index() {} function show() {} }
=== app/Links.php
<?php
class Links {
    function a() { return route('home'); }
    function b() { return redirect()->route('admin.old'); }
    function c() { return to_route('admin.beds.index'); }
    function d() { return \Illuminate\Support\Facades\URL::signedRoute('admin.bed'); }
    function e() { return route('first'); }
    function f() { return route('gone'); }
    function lookalike(\Illuminate\Http\Request $request) { return $request->route('home'); }
}`;
  expect(await usesIn(files)).toEqual([
    "Links.a Beds.home",
    "Links.b Beds.old",
    "Links.c Beds.index",
    "Links.d Beds.show",
    "Links.e Beds.first",
    "Links.f gone unresolved",
  ]);
});

test("a Symfony route's name leads to its action, from an attribute, by default or from YAML", async () => {
  const files = String.raw`
=== config/routes.yaml
about: { path: /about, controller: App\Controller\BedController::about }
=== src/Controller/BedController.php
<?php
namespace App\Controller;
use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\Routing\Attribute\Route;
use Symfony\Component\Routing\RouterInterface;
#[Route('/beds', name: 'bed_')]
class BedController extends AbstractController {
    #[Route('/', name: 'list')] function all() {}
    #[Route('/one')] function oneAction() {}
    function about() {}
    function a() { return $this->redirectToRoute('bed_list'); }
    function b() { return $this->generateUrl('bed_app_bed_one'); }
    function c(RouterInterface $router) { return $router->generate('about'); }
    function lookalike($tokens) { return $tokens->generate('about'); }
}`;
  expect(await usesIn(files)).toEqual([
    "BedController.a BedController.all",
    "BedController.b BedController.oneAction",
    "BedController.c BedController.about",
  ]);
});
