import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { graphOf } from "../support/repository.ts";
import { routesOf } from "../support/services.ts";

const drawn = (routes, rest = "") => `
=== config/routes.rb
Rails.application.routes.draw do
${routes}
end
${rest}`;

const controller = (path, name, actions) => `
=== app/controllers/${path}_controller.rb
class ${name}Controller < ActionController::Base
${actions
  .split(" ")
  .map((action) => `  def ${action}; end`)
  .join("\n")}
end`;
const paths = async (files) => (await routesOf(files)).map((route) => route.replace(" -> ?", ""));

test("each way to write a Rails route leads to its action", async () => {
  const routes = `
    root "pages#home"
    get "/about", to: "pages#about"
    get "help/:topic" => "pages#help", as: :help
    get "pages/terms"
    match "ping", controller: :pages, action: :home, via: [:get, :post]
    match "*rest", :to => "pages#home", :via => :all
    get "/old", to: redirect("/about")
    get "/@:name(/:tab)(.:format)", to: "pages#about"
    scope(format: true) { get "feed", to: "pages#home" }
    controller(:pages) { post "help" }
    namespace :admin, path: "staff" do
      constraints(subdomain: "x") { delete "cache", to: "tools#clear" }
      get "home", to: "/pages#home"
    end
    scope "v1", module: "admin" do
      draw :tools
    end`;
  const rest = `${controller("pages", "Pages", "home about help")}${controller("admin/tools", "Admin::Tools", "clear")}
=== app/views/pages/terms.html.erb
Terms
=== config/routes/tools.rb
put "cache", to: "tools#clear"`;
  expect(withoutFiles(await routesOf(drawn(routes, rest)))).toEqual([
    "ANY /{rest} -> PagesController.home",
    "DELETE /staff/cache -> Admin.ToolsController.clear",
    "GET / -> PagesController.home",
    "GET /@{name} -> PagesController.about",
    "GET /@{name}/{tab} -> PagesController.about",
    "GET /about -> PagesController.about",
    "GET /feed.{format} -> PagesController.home",
    "GET /help/{topic} -> PagesController.help",
    "GET /old -> ?",
    "GET /pages/terms -> PagesController",
    "GET /ping -> PagesController.home",
    "GET /staff/home -> PagesController.home",
    "POST /help -> PagesController.help",
    "POST /ping -> PagesController.home",
    "PUT /v1/cache -> Admin.ToolsController.clear",
  ]);
});

test("resources nest, and take their options, parts and concerns", async () => {
  const routes = `
    concern(:liked) { resource :like, only: :create }
    resources :posts, except: %i[new edit destroy], param: :slug, path: "p", concerns: :liked do
      member { post :publish }
      get :search, on: :collection
      get :stats
      new { post :preview }
      resources :comments, only: [:index, :show], shallow: true
    end
    resource(:profile, only: [:edit]) { get :card }`;
  const rest = controller("posts", "Posts", "index create show update publish search stats preview");
  expect(withoutFiles(await routesOf(drawn(routes, rest + controller("likes", "Likes", "create"))))).toEqual([
    "GET /comments/{id} -> ?",
    "GET /p -> PostsController.index",
    "GET /p/search -> PostsController.search",
    "GET /p/{post_slug}/comments -> ?",
    "GET /p/{post_slug}/stats -> PostsController.stats",
    "GET /p/{slug} -> PostsController.show",
    "GET /profile/card -> ?",
    "GET /profile/edit -> ?",
    "PATCH /p/{slug} -> PostsController.update",
    "POST /p -> PostsController.create",
    "POST /p/new/preview -> PostsController.preview",
    "POST /p/{post_slug}/like -> LikesController.create",
    "POST /p/{slug}/publish -> PostsController.publish",
    "PUT /p/{slug} -> PostsController.update",
  ]);
});

test("an API has no forms, and an engine's routes stand where it is mounted", async () => {
  const rest = `
=== config/application.rb
module Shop
  class Application < Rails::Application
    config.api_only = true
  end
end
=== blog/lib/blog/engine.rb
module Blog
  class Engine < ::Rails::Engine
    isolate_namespace Blog
  end
end
=== blog/config/routes.rb
Blog::Engine.routes.draw { resources :notes, only: :index }
=== blog/app/controllers/blog/notes_controller.rb
module Blog
  class NotesController
    def index; end
  end
end`;
  expect(
    withoutFiles(
      await routesOf(drawn(`resource :cart, except: [:update, :destroy]\nmount Blog::Engine => "/blog"`, rest)),
    ),
  ).toEqual(["GET /blog/notes -> Blog.NotesController.index", "GET /cart -> ?", "POST /cart -> ?"]);
});

test("what cannot be read makes no route, and concerns that use each other end", async () => {
  const files = drawn(`
    get "/made/#{rand}", to: "a#b"
    resources :posts, only: allowed
    resources :notes, except: hidden
    concern(:loop) { concerns :loop }
    concerns :loop
    %w[a b].each { |name| get "/#{name}", to: "a#b" }`);
  expect(await paths(files)).toEqual(["GET /a", "GET /b"]);
  expect((await graphOf(files)).looseEnds).toMatchObject([{ text: "GET /made/{}" }]);
});

test("a Rails concern that uses itself is read once", async () => {
  const routes = await routesOf(`
    === Gemfile
    gem "rails"
    === config/routes.rb
    Rails.application.routes.draw do
      concern :tree do
        resources :nodes, only: :index, concerns: :tree
      end
      concerns :tree
    end
  `);
  expect(routes).toEqual(["GET /nodes -> ?"]);
});

test("another library's routes and verbs are neither Rails' nor Sinatra's", async () => {
  expect(
    await routesOf(`
    === Gemfile
    gem "rails"
    gem "sinatra"
    === config/routes.rb
    Map.routes.draw do
      resources :roads
    end
    === cache.rb
    class Cache < Store
      get("/key") { 1 }
    end
    === script.rb
    require "sinatra"
    def get(path) = yield
    get("/own") { 1 }
    `),
  ).toEqual([]);
});

test("Sinatra's routes are found in classic and modular applications", async () => {
  expect(
    await routesOf(`
    === site.rb
    require "sinatra"
    get "/hello/:name/?" do
      cache.get("/inner") { 1 }
    end
    === more.rb
    require "json"
    post("/more") { JSON.generate(1) }
    === other.rb
    require "cuba"
    get("/other") { 1 }
    === api.rb
    require "sinatra/base"
    class Base < Sinatra::Base; end
    module Health
      def self.registered(app)
        app.get("/up") { 1 }
      end
    end
    class Api < Base
      ORDERS = "/orders"
      register Health
      namespace ORDERS do
        get { 1 }
        namespace("/:id") { delete("/lines/*") { 1 } }
      end
    end
    === config.ru
    map("/api") { run Api }
    `),
  ).toEqual([
    "DELETE /api/orders/{id}/lines/{*} -> api.rb#Api.DELETE /orders/{id}/lines/*",
    "GET /api/orders -> api.rb#Api.GET /orders",
    "GET /api/up -> api.rb#Health.registered.GET /up",
    "GET /hello/{name} -> site.rb#GET /hello/{name}/",
    "POST /more (only-candidate) -> more.rb#POST /more",
  ]);
});

test("each turn of a loop keeps its own key and value, in the blocks inside it too", async () => {
  const routes = `
    { "start" => "pages#home", "faq" => "pages#help" }.each { |path, to| get path, to: to }
    ["home", "help"].each do |name|
      scope name do
        get "#{name}-page", defaults: { controller: "pages", action: name }
      end
    end`;
  expect(withoutFiles(await routesOf(drawn(routes, controller("pages", "Pages", "home help"))))).toEqual([
    "GET /faq -> PagesController.help",
    "GET /help/help-page -> PagesController.help",
    "GET /home/home-page -> PagesController.home",
    "GET /start -> PagesController.home",
  ]);
});

test("a Sinatra application inherits routes, may be made by Sinatra.new, and may have optional parts in a path", async () => {
  const routes = await routesOf(`
    === config.ru
    require "sinatra/base"
    class Base < Sinatra::Base
      get("/up") { 1 }
    end
    class Shop < Base
      get("/items(/:id)?") { 1 }
    end
    map("/shop") { run Shop }
    map("/tiny") { run Sinatra.new { post("/ping") { 1 } } }
    Other.new { get("/no") { 1 } }
    `);
  expect(routes.map((route) => route.split(" -> ")[0])).toEqual([
    "GET /shop/items",
    "GET /shop/items/{id}",
    "GET /shop/up",
    "POST /tiny/ping",
  ]);
});
