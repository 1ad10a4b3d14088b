import fc from "fast-check";
import { expect, test } from "vitest";
import { adapterNamed } from "../../src/languages/registry.ts";
import { graphOf } from "../support/repository.ts";
import { conventionsOf } from "../support/services.ts";

/** The edges that start or end at a template, less the import that goes with each call of one. */
const uses = async (files) =>
  (await conventionsOf(files)).filter(
    (line) => !/^\S+ import \S+ \(/.test(line) && /\.(erb|blade|twig|html|ts)\b/.test(line),
  );

test("Rails renders an action's view in its layout, and a view its partials and helpers", async () => {
  expect(
    await uses(`
    === config/routes.rb
    Rails.application.routes.draw { resources :orders, only: :index }
    === app/controllers/application_controller.rb
    class ApplicationController < ActionController::Base
      helper_method :buyer
      def buyer; end
      def secret; end
    end
    === app/controllers/orders_controller.rb
    class OrdersController < ApplicationController
      def index; end
      def create = render(:new)
      def show = respond_to { |format| format.js { render :new } }
      def count = render(json: "new")
    end
    === app/helpers/money_helper.rb
    module MoneyHelper
      def price(cents); end
    end
    === app/views/layouts/application.html.erb
    <%= yield %> <%= link_to buyer, orders_path %> <%= secret %>
    === app/views/orders/index.html.erb
    <% if @orders.any? # some %><%= render @orders %><% end %>
    <%= render "filter" %> <%# render "old" %> <%%= render "old" %> render "old"
    <%= render partial: "shared/gone" %>
    === app/views/orders/_order.html.erb
    <%= price(order.cents) -%>
    === app/views/orders/_filter.html.erb
    === app/views/orders/_old.html.erb
    === app/views/orders/new.html.erb
    === app/views/orders/new.js.erb
  `),
  ).toEqual([
    "app/controllers/orders_controller.rb#OrdersController.create call app/views/orders/new.html.erb (rails/render)",
    "app/controllers/orders_controller.rb#OrdersController.index call app/views/layouts/application.html.erb (rails/implicit-render)",
    "app/controllers/orders_controller.rb#OrdersController.index call app/views/orders/index.html.erb (rails/implicit-render)",
    "app/controllers/orders_controller.rb#OrdersController.show call app/views/orders/new.js.erb (rails/render)",
    "app/views/layouts/application.html.erb call app/controllers/application_controller.rb#ApplicationController.buyer (rails/helper)",
    "app/views/layouts/application.html.erb reference app/controllers/orders_controller.rb#OrdersController.index (rails/named-route)",
    "app/views/orders/_order.html.erb call app/helpers/money_helper.rb#MoneyHelper.price (rails/helper)",
    "app/views/orders/index.html.erb call app/views/orders/_filter.html.erb (rails/render)",
    "app/views/orders/index.html.erb call app/views/orders/_order.html.erb? (rails/render)",
    "app/views/orders/index.html.erb import shared/gone unresolved (rails/render)",
  ]);
});

test("a ViewComponent's template runs as one of its methods", async () => {
  expect(
    await uses(`
    === app/views/layouts/application.html.erb
    === app/components/badge_component.rb
    class BadgeComponent < ViewComponent::Base
      def colour; end
    end
    === app/components/badge_component.html.erb
    <b class="<%= colour %>"><%= content %></b>
  `),
  ).toEqual([
    "app/components/badge_component.html.erb call app/components/badge_component.rb#BadgeComponent.colour (rails/component)",
    "app/components/badge_component.rb#BadgeComponent call app/components/badge_component.html.erb (rails/component)",
  ]);
});

const LARAVEL = `
  === routes/web.php
  <?php
  use Illuminate\\Support\\Facades\\Route;
  Route::get('/cart', [App\\Cart::class, 'show'])->name('cart');
  === app/Cart.php
  <?php
  namespace App;
  class Cart {
    function show() { return view('shop.cart'); }
    function peek($camera) { return $camera->view('shop.cart'); }
    static function total() {}
  }
  === app/View/Components/PriceTag.php
  <?php
  namespace App\\View\\Components;
  class PriceTag { function render() {} }
  === resources/views/shop/cart.blade.php
  {{ \\App\\Cart::total() }} @extends('layout')
  <style>@media (min-width: 10px) {}</style> me@include.com @@include('old') {{-- @include('old') --}}
  @forelse ($rows as $row) @includeWhen($row->big(1, 2), 'shop.row') @empty @endforelse
  <x-price-tag :href="route('cart')" /> <x-forms.input /> <x-slot:title /> @{{ vue.only( }}
  @php $sum = 1; // so far @endphp @includeIf('absent')
  === resources/views/layout.blade.php
  === resources/views/old.blade.php
  === resources/views/shop/row.blade.php
  === resources/views/components/forms/input.blade.php
`;

test("Blade's directives and components name views and classes", async () => {
  const from = "resources/views/shop/cart.blade.php";
  expect(await uses(LARAVEL)).toEqual([
    `app/Cart.php#Cart.show call ${from} (blade/view)`,
    `${from} call app/View/Components/PriceTag.php#PriceTag.render (blade/include)`,
    `${from} call resources/views/components/forms/input.blade.php (blade/include)`,
    `${from} call resources/views/layout.blade.php (blade/include)`,
    `${from} call resources/views/shop/row.blade.php (blade/include)`,
    `${from} reference app/Cart.php#Cart.show (laravel/named-route)`,
    `${from} reference app/View/Components/PriceTag.php#PriceTag (blade/include)`,
  ]);
});

test("the PHP in a Blade view is read in its place", async () => {
  const { files, links } = await graphOf(LARAVEL);
  expect(files.filter(({ status }) => status !== "parsed")).toEqual([]);
  const { spans } = links.find(({ file }) => file.endsWith("cart.blade.php"));
  expect(spans).toContainEqual(expect.objectContaining({ line: 1, column: 14, to: "app/Cart.php#Cart.total" }));
});

test("Twig's templates use each other, extensions, components and routes", async () => {
  expect(
    await uses(`
    === src/Shop.php
    <?php
    use Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController;
    use Symfony\\Component\\Routing\\Attribute\\Route;
    class Shop extends AbstractController {
      #[Route('/cart', name: 'cart')]
      public function cart() { return $this->render('shop/cart.html.twig'); }
      function filters() { return [new \\Twig\\TwigFilter('price', [$this, 'money'])]; }
      function money() {}
    }
    === templates/shop/cart.html.twig
    {% extends 'base.html.twig' %}{{ include(wide ? 'row.html.twig' : '@Other/row.html.twig') }}
    {{ total|price|upper }} {{ path('cart') }} {{ cart.path('x') }} <twig:Alert />
    === templates/base.html.twig
    === templates/row.html.twig
    === templates/components/Alert.html.twig
  `),
  ).toEqual([
    "src/Shop.php#Shop.cart call templates/shop/cart.html.twig (twig/render)",
    "templates/shop/cart.html.twig call src/Shop.php#Shop.money (twig/extension)",
    "templates/shop/cart.html.twig call templates/base.html.twig (twig/include)",
    "templates/shop/cart.html.twig call templates/components/Alert.html.twig (twig/component)",
    "templates/shop/cart.html.twig call templates/row.html.twig (twig/include)",
    "templates/shop/cart.html.twig reference src/Shop.php#Shop.cart (twig/named-route)",
  ]);
});

test("an Angular template uses what its selectors fit, and its component's members", async () => {
  expect(
    await uses(`
    === angular.json
    {}
    === index.html
    <app-cart></app-cart>
    === parts.ts
    import { Component, Directive, Pipe } from "@angular/core";
    @Component({ selector: "app-row", template: \`<b (click)="pick()">{{ 1 | price }}</b>\` })
    export class Row { pick() {} }
    @Directive({ selector: "button[appTip]:not([plain])" }) export class Tip {}
    @Directive({ selector: "[appSpare]" }) export class Spare {}
    @Pipe({ name: "price" }) export class Price { transform() {} }
    export class Till { open() {} }
    === cart.ts
    import { Component, inject } from "@angular/core";
    import { Row, Till, Tip } from "./parts";
    @Component({ selector: "app-cart", templateUrl: "./cart.html", imports: [Row, Tip] })
    export class Cart {
      rows = []; row = 1; title = ""; key = ""; till = inject(Till);
      save() {} track() {} old() {}
    }
    === cart.html
    @for (row of rows; track row.title) { <app-row appSpare [style]="{ key: row }" /> }
    <button appTip (click)="save(); till.open()" title="old()">old()</button>
    <button appTip plain></button> <!-- {{ old() }} -->
  `),
  ).toEqual([
    "cart.html call cart.ts#Cart.save (angular/template)",
    "cart.html call parts.ts#Row (angular/template)",
    "cart.html call parts.ts#Till.open? (angular/template)",
    "cart.html call parts.ts#Tip (angular/template)",
    "cart.html reference cart.ts#Cart.rows (angular/template)",
    "cart.html reference cart.ts#Cart.till (angular/template)",
    "cart.ts#Cart call cart.html (angular/template)",
    "parts.ts#Row call parts.ts#Price.transform (angular/template)",
    "parts.ts#Row call parts.ts#Row.pick (angular/template)",
  ]);
});

const COMMENTS = {
  jinja: "{# a #}",
  twig: "{# a #}",
  erb: "<%# a %>",
  blade: "{{-- a --}}",
  "angular-html": "<!-- a -->",
};

test.each(Object.entries(COMMENTS))(
  "a %s template's hash counts markup, and no comment or layout",
  async (id, comment) => {
    const hashOf = async (text) => (await adapterNamed(id).dialect.extract(text, "")).codeHash;
    expect(await hashOf(`<p>\n  One ${comment}\n</p>\n`)).toBe(await hashOf("<p> One </p>"));
    expect(await hashOf("<p> Two </p>")).not.toBe(await hashOf("<p> One </p>"));
  },
);

const PIECES =
  '{{ }} {% %} {# #} <% <%= %> @if( @for( @php ) <x-a <a <!-- :b=" " \' | . ( [ ] ? : a load include \n é'.split(" ");

test.each(Object.keys(COMMENTS))(
  "any run of tokens is read as a %s template, with each name on one of its lines",
  (id) =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...PIECES, " "), { maxLength: 30 }), async (pieces) => {
        const text = pieces.join("");
        const { writtenNames, uses } = await adapterNamed(id).dialect.extract(text, "");
        for (const { line } of [...writtenNames, ...uses]) expect(line).toBeLessThanOrEqual(text.split("\n").length);
      }),
      { seed: 3, numRuns: 150 },
    ),
);
