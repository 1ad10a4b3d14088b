import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { LIBRARY } from "../support/cobol.ts";
import { filesOf } from "../support/repository.ts";
import { TEMPLATED } from "./templated.ts";

/** For each family, a small application whose routes, tables, classes and imports all cross files. */
export const APPLICATIONS = {
  cobol: [LIBRARY],
  javascript: [
    `
    === package.json
    { "name": "shop", "main": "src/index.ts",
      "dependencies": { "express": "5", "axios": "1" } }
    === tsconfig.json
    { "extends": "./base.json" }
    === base.json
    { "compilerOptions": { "paths": {
      "@/*": ["./src/*"]
    } } }
    === src/index.ts
    export * from "./shapes";
    export { Square as Box } from "./square";
    export * from "./paths";
    === src/paths.ts
    export const ORDERS = "/orders";
    export const item = (id: string) => ORDERS + "/" + id;
    export type Id = string;
    === src/shapes.ts
    export class Shape { area() { return 0; }
      show() { return this.area(); } }
    export function unit() { return new Shape(); }
    === src/square.ts
    import { Shape } from "@/shapes";
    export class Square extends Shape { area() { return 1; } }
    === src/routes.ts
    import { Router } from "express";
    import { ORDERS, Box, Id, unit } from "./index";
    import { handlers } from "./handlers";
    export const router = Router();
    router.get(ORDERS, (request, reply) => new Box().show());
    router.post(ORDERS, handlers.place);
    export function extend(app) { app.get("/extra", () => unit().area()); }
    === src/handlers.ts
    export const handlers = { place: (request) => request.shape.area() };
    === src/app.ts
    import express from "express";
    import { router, extend } from "./routes";
    const app = express();
    app.use("/api", router);
    extend(app);
    === src/client.ts
    import axios from "axios";
    import { item, ORDERS } from "./paths";
    const api = axios.create({ baseURL: "/api" });
    export const ask = (path) => api.get(path);
    ask(ORDERS);
    === old/ns.js
    const ns = {};
    module.exports = ns;
    === old/a.js
    const ns = require("./ns");
    ns.Cart.prototype.total = function () { return this.count(); };
    new ns.Cart().total();
    === old/b.js
    const ns = require("./ns");
    ns.Cart = function () {};
    ns.Cart.prototype.count = function () {};
    `,
    SHOP_SYSTEM,
  ],
  python: [
    `
    === pyproject.toml
    [project]
    name = "shop"
    dependencies = ["flask", "django"]
    [project.scripts]
    shop = "shop.app:make"
    === shop/__init__.py
    from .base import *
    from .views import pages
    === shop/base.py
    PREFIX = "/v1"
    class Store:
        def load(self): return self.parse()
        def parse(self): return ring()
    def ring(): return other() or Store()
    def other(): return ring()
    === shop/disk.py
    import shop.base
    from shop import Store, other
    class Disk(Store):
        def parse(self): return other().load()
    shop.base.ring().parse()
    === shop/views.py
    from flask import Blueprint
    from .disk import Disk
    from .models import Order
    pages = Blueprint("pages", __name__)
    @pages.get("/orders")
    def orders(thing): return Disk().load(), thing.parse(), Order.objects.all()
    def extend(app): app.add_url_rule("/extra", view_func=orders)
    === shop/app.py
    from flask import Flask
    from . import PREFIX, pages, views
    def make():
        app = Flask(__name__)
        app.register_blueprint(pages, url_prefix=PREFIX)
        views.extend(app)
    === shop/models.py
    from django.db import models
    class Dated(models.Model):
        class Meta: abstract = True
    class Order(Dated): pass
    === shop/urls.py
    from django.urls import include, path
    urlpatterns = [path("more/", include("shop.more"))]
    === shop/more.py
    from django.urls import path
    from .views import orders
    urlpatterns = [path("orders/", orders)]
    === tests/conftest.py
    import pytest
    from shop.disk import Disk
    @pytest.fixture
    def disk(): return Disk()
    === tests/test_disk.py
    def test_load(disk): disk.load()
    `,
    SHOP_SYSTEM,
  ],
  go: [
    `
    === go.mod
    module example.com/shop
    require github.com/gin-gonic/gin v1.10.0
    === main.go
    package main
    import "github.com/gin-gonic/gin"
    import "example.com/shop/web"
    func main() { r := gin.Default()
      web.Add(r.Group(web.Prefix)) }
    === web/routes.go
    package web
    import "github.com/gin-gonic/gin"
    import "example.com/shop/store"
    const Prefix = "/v1"
    func Add(g *gin.RouterGroup) { g.GET("/orders", list)
      g.POST("/orders", func(c *gin.Context) { store.Open().Save() }) }
    === web/list.go
    package web
    import "example.com/shop/store"
    func list(s store.Saver) { s.Save() }
    === store/types.go
    package store
    type Saver interface { Save() }
    type Disk struct{}
    type Cached struct { Disk }
    === store/save.go
    package store
    func (d Disk) Save() { flush() }
    === store/open.go
    package store
    func Open() Cached { return Cached{} }
    func flush() {}
    === store/open_test.go
    package store
    import "testing"
    func TestOpen(t *testing.T) { Open().Save() }
    `,
  ],
  java: [
    `
    === pom.xml
    <project><artifactId>shop</artifactId><dependencies>
    <dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-web</artifactId></dependency>
    </dependencies></project>
    === src/main/resources/application.properties
    server.servlet.context-path=/shop
    orders.path=/orders
    === src/main/java/shop/web/Orders.java
    package shop.web;
    import org.springframework.web.bind.annotation.*;
    import shop.data.*;
    @RestController @RequestMapping(Paths.API)
    public class Orders extends Base { OrderRepository orders;
      @GetMapping("\${orders.path}") void list() { orders.findAll(); show(new Order()); }
      @PostMapping void log() { new shop.data.Order().total(); } }
    === src/main/java/shop/web/Base.java
    package shop.web;
    import shop.data.Order;
    public class Base { void log() {}
      void show(Order order) { order.total(); log(); }
      void show(String text) {} }
    === src/main/java/shop/web/Paths.java
    package shop.web;
    public class Paths { static final String API = "/api"; }
    === src/main/java/shop/data/Order.java
    package shop.data;
    import jakarta.persistence.*;
    @Entity
    @Table(name = "orders")
    public class Order implements Priced { public int total() { return 0; } }
    === src/main/java/shop/data/Priced.java
    package shop.data;
    public interface Priced { int total(); }
    === src/main/java/shop/data/OrderRepository.java
    package shop.data;
    import org.springframework.data.jpa.repository.JpaRepository;
    public interface OrderRepository extends JpaRepository<Order, Long> {}
    `,
    `
    === build.gradle.kts
    dependencies { implementation("io.ktor:ktor-server-core:3.0.0") }
    === src/jvmMain/kotlin/App.kt
    package shop
    import io.ktor.server.application.*
    import io.ktor.server.routing.*
    fun Application.module() = routing { route(Paths.API) { orders(Till()) } }
    actual fun rate() = 1
    === src/jvmMain/kotlin/Routes.kt
    package shop
    import io.ktor.server.routing.*
    object Paths { const val API = "/api" }
    fun Route.orders(till: Till) { get("/orders") { till.order.apply { add() }.total() } }
    === src/jvmMain/java/shop/Till.java
    package shop;
    public class Till { public Order getOrder() { return Order.empty(); }
      int ring() { return OrderKt.total(getOrder()); } }
    === src/commonMain/kotlin/Order.kt
    package shop
    expect fun rate(): Int
    open class Order { open fun add(n: Int = 1) {}
      companion object { @JvmStatic fun empty() = Order() } }
    fun Order.total() = if (this is Gift) wrap() else rate()
    === src/commonMain/kotlin/Gift.kt
    package shop
    class Gift : Order() { override fun add(n: Int) {}
      fun wrap() = 0 }
    `,
  ],
  csharp: [
    `
    === Shop/Shop.csproj
    <Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup>
    <ProjectReference Include="../Data/Data.csproj" />
    </ItemGroup></Project>
    === Data/Data.csproj
    <Project Sdk="Microsoft.NET.Sdk" />
    === Shop/Usings.cs
    global using Data;
    === Shop/Program.cs
    var app = WebApplication.CreateBuilder(args).Build();
    app.MapGroup("/api").AddOrders();
    === Shop/Routes.cs
    using Microsoft.AspNetCore.Routing;
    public static class Routes { public static void AddOrders(this IEndpointRouteBuilder to) {
      to.MapGet("/orders", (Db db) => db.Orders.ToList());
      to.MapPost("/orders", () => new Order().Total()); } }
    === Data/Db.cs
    using Microsoft.EntityFrameworkCore;
    namespace Data;
    public class Db : DbContext { public DbSet<Order> Orders { get; set; } }
    === Data/Order.cs
    namespace Data;
    public partial class Order { public override int Total() => Tax(); }
    === Data/Order.Tax.cs
    namespace Data;
    public partial class Order : Priced { int Tax() => Twice(); }
    === Data/Priced.cs
    namespace Data;
    public class Priced { public virtual int Total() => 0;
      public int Twice() => Total(); }
    `,
  ],
  php: [
    `
    === composer.json
    { "require": { "laravel/framework": "11" },
      "autoload": { "psr-4": { "App\\\\": "app/" } } }
    === routes/web.php
    <?php
    use Illuminate\\Support\\Facades\\Route;
    Route::prefix("admin")->group(__DIR__ . "/admin.php");
    Route::get("/", function () { return App\\Order::all(); });
    === routes/admin.php
    <?php
    use Illuminate\\Support\\Facades\\Route;
    use App\\Orders;
    Route::get("/orders", [Orders::class, "index"]);
    === app/Orders.php
    <?php namespace App;
    class Orders extends Base { use Logs;
      function index() { $this->log(); return Order::where("a", 1)->first()->lines()->create([]); }
      function name() {} }
    === app/Base.php
    <?php namespace App;
    class Base { function name() {}
      function log() { $this->name(); } }
    === app/Logs.php
    <?php namespace App;
    trait Logs { function log() { $this->name(); } }
    === app/Order.php
    <?php namespace App;
    class Order extends \\Illuminate\\Database\\Eloquent\\Model {
      protected $table = "sales";
      function lines() { return $this->hasMany(Line::class); } }
    === app/Line.php
    <?php namespace App;
    class Line extends \\Illuminate\\Database\\Eloquent\\Model {}
    `,
    `
    === composer.json
    { "require": { "laravel/framework": "11" } }
    === routes/web.php
    <?php
    Route::get("/beds", [Beds::class, "index"])->name("beds");
    === app/Beds.php
    <?php
    class Beds { function own() {}
      function index() { event(new Dried()); Pumps::run(); return route("beds"); }
      function dry(Pump $pump) { $pump->with(fn () => $this->own()); return Old::dry()->first()->plant->size; } }
    === app/Bed.php
    <?php
    class Bed extends Illuminate\\Database\\Eloquent\\Model {
      function scopeDry($query) {}
      function plant() { return $this->hasOne(Plant::class); } }
    class Plant { public $size; }
    === app/Old.php
    <?php
    class_alias(Bed::class, "Old");
    === app/Pump.php
    <?php
    class Pump { function run() {} function own() {}
      function with($closure) { $closure->call($this); } }
    class Dried {}
    === app/Pumps.php
    <?php
    class Pumps extends Illuminate\\Support\\Facades\\Facade { static function getFacadeAccessor() { return "p"; } }
    === app/Provider.php
    <?php
    class Provider extends Illuminate\\Support\\ServiceProvider {
      function register() { $this->app->bind("p", Pump::class); } }
    === app/Listeners/Water.php
    <?php
    class Water { function handle(Dried $event) {} }
    `,
  ],
  ruby: [
    `
    === Gemfile
    gem "rails"
    === config/routes.rb
    Rails.application.routes.draw do
      resources :orders, only: :index
      draw :admin
    end
    === config/routes/admin.rb
    get "/report", to: "orders#report"
    === config/initializers/inflections.rb
    ActiveSupport::Inflector.inflections do |inflect|
      inflect.irregular "line", "linen"
    end
    === app/controllers/orders_controller.rb
    class OrdersController < ActionController::Base
      def index = Order.recent.first.lines.create
      def report = Shop.open && Order.new.total
    end
    === app/models/record.rb
    class Record < ActiveRecord::Base
      self.abstract_class = true
      def total = price
      def price = 0
    end
    === app/models/order.rb
    class Order < Record
      include Shop::Priced
      has_many :lines
      scope :recent, -> { all }
    end
    === app/models/line.rb
    class Line < Record
      extend Shop::Priced
    end
    === lib/shop.rb
    require_relative "priced"
    module Shop
      def self.open = close
    end
    === lib/priced.rb
    module Shop
      def self.close = helper
      module Priced
        def price = 1
      end
    end
    def helper = 1
    `,
    `
    === shop/Gemfile
    gem "rails"
    === shop/config/routes.rb
    Rails.application.routes.draw do
      resources :beds
    end
    === shop/app/base.rb
    class Base < ActionController::Base
      before_action :check, only: :index
      def check = beds_path
    end
    === shop/app/controllers/beds_controller.rb
    class BedsController < Base
      def index = Sweep.perform_later("a".shout)
      def show = Builder.make { check }
    end
    === shop/app/sweep.rb
    class Sweep < ActiveJob::Base
      def perform(text) = Time.payday
    end
    === blog/Gemfile
    gem "sinatra"
    === blog/sweep.rb
    Chosen = ENV["A"] ? Builder : Front
    class Sweep < Chosen
      def perform = check
    end
    === lib/builder.rb
    class Builder
      def self.make(&block) = new.instance_eval(&block)
      def check = @count = 1
    end
    === lib/patches.rb
    class Time; def self.payday; end; end
    class String; def shout; end; end
    module Front; def check = super; end
    Builder.prepend Front
    `,
  ],
  c: [
    `
    === CMakeLists.txt
    project(shop)
    include_directories(include)
    add_executable(shop src/main.cc)
    === include/order.hpp
    #pragma once
    #include "clock.hpp"
    #define TWICE(x) twice(x)
    namespace shop {
    struct Priced { virtual int total(int n = 1) const = 0; };
    struct Order : Priced { Order(); int total(int n = 1) const; struct Line; Line* first; };
    int twice(int n);
    int twice(const Order& order);
    }
    === include/clock.hpp
    extern "C" long now(void);
    extern int limit;
    === src/order.cc
    #include "order.hpp"
    using namespace shop;
    int limit = 3;
    struct Order::Line { int price; };
    Order::Order() {}
    int Order::total(int n) const { return TWICE(first->price) + now(); }
    namespace shop { int twice(int n) { return n; } int twice(const Order& order) { return order.total(); } }
    === src/clock_unix.c
    long now(void) { return getenv("SHOP_ZONE") != 0; }
    === src/clock_win.c
    static long ticks(void) { return 0; }
    long now(void) { return ticks(); }
    === src/main.cc
    #include "order.hpp"
    struct Gift : shop::Order { int total(int n) const override { return limit; } };
    int main() { Gift gift; std::getenv("SHOP_PORT"); return twice(gift) + gift.first->price; }
    `,
  ],
  rust: [
    `
    === Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    [dependencies]
    axum = "0.8"
    === src/main.rs
    use axum::Router;
    fn main() { Router::new().nest("/api", shop::web::routes()); }
    === src/lib.rs
    pub mod web;
    mod order;
    mod priced;
    mod extra;
    pub use order::*;
    === src/web.rs
    use axum::{Router, routing::get};
    use crate::{Order, priced::Priced};
    pub fn routes() -> Router { Router::new().route("/orders", get(list))
      .route("/one", get(|| async { Order::new().twice() })) }
    fn list(name: String) { Order::new().total(); name.twice(); }
    === src/order.rs
    pub struct Order;
    impl Order { pub fn new() -> Self { Order } }
    === src/priced.rs
    pub trait Priced { fn total(&self) -> u32;
      fn twice(&self) -> u32 { self.total() } }
    === src/extra.rs
    use super::{order::Order, priced::Priced};
    impl Priced for Order { fn total(&self) -> u32 { 1 } }
    impl Priced for String { fn total(&self) -> u32 { 0 } }
    `,
  ],
};

/** Applications whose tables rest on other files: a model that is handed to shared code, and migrations that follow each other. */
const WITH_TABLES = {
  python: `
    === zoo/models.py
    from django.db import models
    class Cat(models.Model):
        name = models.TextField()
    class Dog(models.Model):
        friend = models.ForeignKey(Cat)
    === zoo/store.py
    class Store:
        def __init__(self, model):
            self.model = model
        def rows(self):
            return self.model.objects.all()
    === zoo/stores.py
    from zoo.models import Cat, Dog
    from zoo.store import Store
    class Dogs(Store):
        def __init__(self):
            super().__init__(Dog)
    cats = Store(Cat)
    === zoo/views.py
    from zoo.stores import Dogs, cats
    def one(): return cats.rows()
    def other(): return Dogs().rows()
    === zoo/migrations/a.py
    from django.db import migrations, models
    class Migration(migrations.Migration):
        operations = [migrations.CreateModel("Cat", [("name", models.TextField())])]
    === zoo/migrations/b.py
    from django.db import migrations
    class Migration(migrations.Migration):
        dependencies = [("zoo", "a")]
        operations = [migrations.RemoveField("cat", "name")]
    `,
};

export const applicationsOf = (family) =>
  [...APPLICATIONS[family], TEMPLATED[family] ?? [], WITH_TABLES[family] ?? []].flat().map(filesOf);
