/** For each family that has templates, an application whose pages, helpers and settings are joined by names alone. */
export const TEMPLATED = {
  csharp: `
    === Directory.Build.props
    <Project>
    <PropertyGroup><DefineConstants>FAST</DefineConstants></PropertyGroup>
    <ItemGroup><Using Include="Shop.Kit" Static="true" /></ItemGroup>
    </Project>
    === web/Shop.csproj
    <Project Sdk="Microsoft.NET.Sdk.Web">
    <PropertyGroup><TargetFrameworks>net8.0;net6.0</TargetFrameworks></PropertyGroup>
    <ItemGroup><Compile Include="../common/*.cs" /></ItemGroup>
    </Project>
    === common/Kit.cs
    namespace Shop;
    public static class Kit {
    #if FAST
      public static int Tax() => 1;
    #else
      public static int Tax() => 2;
    #endif
    }
    === web/_Imports.razor
    @using Shop.Parts
    === web/Parts/Card.razor
    <b @onclick="Flip">@Title</b>
    @code { public string Title { get; set; } }
    === web/Parts/Card.razor.cs
    namespace Shop.Parts;
    partial class Card { void Flip() { Title = ""; } }
    === web/Home.razor
    @page "/"
    <Card Title="@Tax()" />
    === web/Pages/Pay.cshtml
    @page
    @model PayModel
    <partial name="_Row" />
    === web/Pages/Pay.cshtml.cs
    namespace Shop.Pages;
    public class PayModel { public void OnGet() {} }
    === web/Pages/Shared/_Row.cshtml
    <p>@Tax()</p>
  `,
  python: `
    === settings.py
    INSTALLED_APPS = ["shop"]
    MIDDLEWARE = ["shop.views.Timing"]
    ROOT_URLCONF = "urls"
    === urls.py
    from django.urls import include, path
    urlpatterns = [path("shop/", include("shop.urls", namespace="eu"))]
    === shop/__init__.py
    === shop/urls.py
    from django.urls import path
    from . import views
    app_name = "shop"
    urlpatterns = [path("cart/", views.cart, name="cart")]
    === shop/models.py
    from django.db import models
    class Order(models.Model):
        parent = models.ForeignKey("shop.Order")
        def total(self): ...
    === shop/views.py
    from django.shortcuts import render
    from .models import Order
    class Timing: ...
    def cart(request): return render(request, "cart.html", Order.objects.get().total())
    === shop/templatetags/money.py
    from django import template
    register = template.Library()
    @register.filter
    def price(value): ...
    === shop/templates/cart.html
    {% extends "base.html" %}
    {% load money %}
    {{ order.total|price }}
    === shop/templates/base.html
    {% url "eu:cart" %}
  `,
  ruby: `
    === app/controllers/application_controller.rb
    class ApplicationController < ActionController::Base
      layout "wide"
    end
    === app/controllers/orders_controller.rb
    class OrdersController < ApplicationController
      def index; end
    end
    === app/helpers/money_helper.rb
    module MoneyHelper
      def price; end
    end
    === app/views/layouts/wide.html.erb
    <%= yield %>
    === app/views/orders/index.html.erb
    <%= render "row" %>
    === app/views/orders/_row.html.erb
    <%= price %>
  `,
  php: `
    === app/Cart.php
    <?php
    class Cart { function show() { return view('cart'); }
      function page($twig) { return $twig->render('page.twig'); }
      function filters() { return [new \\Twig\\TwigFilter('price', [$this, 'show'])]; } }
    === resources/views/cart.blade.php
    @include('row')
    <x-badge />
    === resources/views/row.blade.php
    {{ Cart::show() }}
    === resources/views/components/badge.blade.php
    === templates/page.twig
    {{ total|price }}
  `,
  javascript: `
    === row.component.ts
    import { Component } from "@angular/core";
    @Component({ selector: "app-row", template: "{{ pick() }}" })
    export class Row { pick() {} }
    === cart.component.ts
    import { Component } from "@angular/core";
    @Component({ selector: "app-cart", templateUrl: "./cart.component.html" })
    export class Cart { save() {} }
    === cart.component.html
    <app-row (click)="save()" />
  `,
};
