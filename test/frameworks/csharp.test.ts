import { expect, test } from "vitest";
import { entitiesOf, rolesOf, routesOf, sortedRelationsOf } from "../support/services.ts";

test("attribute routes fill their tokens, and inherit prefixes and actions", async () => {
  expect(
    await routesOf(`
    === Usings.cs
    global using Microsoft.AspNetCore.Mvc;
    === A.cs
    static class Routes { public const string Api = "api"; public const string Prefix = $"{Api}/[controller]"; }
    [ApiController, Route(Routes.Prefix)]
    public abstract class Base : ControllerBase { [HttpDelete("{id:int}")] public void Remove(int id) {} }
    public class OrdersController : Base {
      [HttpGet] public void List() {}
      [HttpGet("[action]")] public void RecentAsync() {}
      [HttpPut, HttpPatch, Route("{id?}")] public void Change() {}
      [HttpPost("~/checkout", Name = "pay")] public void Pay() {}
      [AcceptVerbs("GET", "POST", Route = nameof(Both))] public void Both() {}
      [NonAction] public void Helper() {}
      [HttpGet("no")] private void Hidden() {}
    }
    === Other/Other.csproj
    <Project Sdk="Microsoft.NET.Sdk" />
    === Other/B.cs
    using Acme.Web;
    [Route("no")] public class FakeController : ControllerBase { [HttpGet] public void No() {} }
    `),
  ).toEqual([
    "DELETE /api/Orders/{id} -> A.cs#Base.Remove",
    "GET /api/Orders -> A.cs#OrdersController.List",
    "GET /api/Orders/Both -> A.cs#OrdersController.Both",
    "GET /api/Orders/Recent -> A.cs#OrdersController.RecentAsync",
    "PATCH /api/Orders/{id} -> A.cs#OrdersController.Change",
    "POST /api/Orders/Both -> A.cs#OrdersController.Both",
    "POST /checkout -> A.cs#OrdersController.Pay",
    "PUT /api/Orders/{id} -> A.cs#OrdersController.Change",
  ]);
});

test("conventional routes exist only where a pattern is mapped", async () => {
  const controllers = `
    === A.cs
    using Microsoft.AspNetCore.Mvc;
    public class HomeController : Controller {
      public void Index() {}
      [HttpPost, ActionName("Delete")] public void Confirmed(int id) {}
      public override void OnActionExecuting(object context) {}
    }
    [Area("Admin")] public class UsersController : Controller { public void List() {} }`;
  expect(await routesOf(controllers)).toEqual([]);
  expect(
    await routesOf(`${controllers}
    === Program.cs
    var app = WebApplication.Create();
    app.MapControllerRoute(name: "areas", pattern: "{area:exists}/{controller}/{action}");
    app.MapControllerRoute("default", "{controller=Home}/{action=Index}/{id?}");`),
  ).toEqual([
    "ANY / -> A.cs#HomeController.Index",
    "ANY /Admin/Users/List -> A.cs#UsersController.List",
    "ANY /Home/Index -> A.cs#HomeController.Index",
    "POST /Home/Delete/{id} -> A.cs#HomeController.Confirmed",
  ]);
});

test("UseMvc's callback maps conventional routes", async () => {
  expect(
    await routesOf(`
=== Program.cs
using Microsoft.AspNetCore.Builder;
var app = WebApplication.CreateBuilder(args).Build();
app.UseMvc(routes => { routes.MapRoute(name: "all", template: "{controller}/{action}"); });
=== Pens.cs
using Microsoft.AspNetCore.Mvc;
public class PensController : Controller { [HttpGet] public string List() => ""; }`),
  ).toEqual(["GET /Pens/List -> Pens.cs#PensController.List"]);
});

test("minimal APIs get their groups' prefixes through extension methods", async () => {
  expect(
    await routesOf(`
    === Web.csproj
    <Project Sdk="Microsoft.NET.Sdk.Web" />
    === Program.cs
    var app = WebApplication.CreateBuilder(args).Build();
    app.MapGet("/", () => "hi");
    var api = app.MapGroup("/api").RequireAuthorization();
    api.MapGroup("todos").MapTodos().WithTags("todos");
    api.Versioned().MapMethods("/ping", new[] { "HEAD", HttpMethods.Options }, Ping);
    app.Map("/any", () => "").WithName("any");
    app.Map("/branch", branch => branch.Run(Ping));
    new Fake().MapGet("/no", Ping);
    static void Ping() {}
    === Todos.cs
    namespace Microsoft.AspNetCore.Routing;
    static class Todos {
      public static RouteGroupBuilder MapTodos(this RouteGroupBuilder group) {
        group.MapGet("/{id}", Show);
        group.MapPost("", Handlers.Add).WithName("add");
        return group;
      }
      public static RouteGroupBuilder Versioned(this IEndpointRouteBuilder routes) => routes.MapGroup("v2");
      public static void Unused(IEndpointRouteBuilder routes) => routes.MapGroup("lost").MapDelete("/x", Show);
      static void Show(int id) {}
    }
    static class Handlers { public static void Add() {} }
    class Fake { public void MapGet(string path, object handler) {} }
    `),
  ).toEqual([
    "ANY /any -> Program.cs#ANY /any",
    "DELETE /lost/x (never-mounted) -> Todos.cs#Todos.Show",
    "GET / -> Program.cs#GET /",
    "GET /api/todos/{id} -> Todos.cs#Todos.Show",
    "HEAD /api/v2/ping -> Program.cs#Ping",
    "OPTIONS /api/v2/ping -> Program.cs#Ping",
    "POST /api/todos -> Todos.cs#Handlers.Add",
  ]);
});

test("Identity's endpoints stand under the group that they are mapped on", async () => {
  const routes = await routesOf(`
    === Program.cs
    WebApplication.Create().MapGroup("users").MapIdentityApi<User>();`);
  expect(routes).toHaveLength(10);
  expect(routes).toContain("POST /users/login -> ?");
});

test("HttpClient's requests have the base address of their client, typed and named ones too", async () => {
  expect(
    await sortedRelationsOf(
      "consumes",
      `
    === orders/orders.csproj
    <Project Sdk="Microsoft.NET.Sdk.Web" />
    === orders/A.cs
    using Microsoft.AspNetCore.Mvc;
    [Route("api/[controller]")] public class OrdersController : ControllerBase {
      [HttpGet("{id}")] public void Show() {} [HttpPost] public void Add() {} [HttpDelete("{id}")] public void Remove() {}
    }
    === web/web.csproj
    <Project Sdk="Microsoft.NET.Sdk.Web" />
    === web/C.cs
    class Typed(HttpClient http) { void Show(int id) => http.GetFromJsonAsync<string>($"orders/{id}"); }
    class C {
      readonly HttpClient own = new() { BaseAddress = new Uri("http://orders") };
      void Register(IServiceCollection services) {
        services.AddHttpClient<Typed>(client => client.BaseAddress = new Uri("http://orders/api/"));
        services.AddHttpClient("orders").ConfigureHttpClient(client => { client.BaseAddress = new("http://orders/api/"); });
      }
      void Named(IHttpClientFactory factory) => factory.CreateClient("orders").PostAsJsonAsync("orders", 1);
      void Message() { var message = new HttpRequestMessage(HttpMethod.Delete, string.Format("/api/orders/{0}", 1)); own.SendAsync(message); }
      void Lookalike(IDistributedCache cache) => cache.GetAsync("http://orders/api/orders/1");
    }`,
    ),
  ).toEqual([
    "web/C.cs#C.Message consumes DELETE /api/Orders/{id}",
    "web/C.cs#C.Named consumes POST /api/Orders",
    "web/C.cs#Typed.Show consumes GET /api/Orders/{id}",
  ]);
});

test("EF Core's tables, by ToTable, attribute and convention, with who reads and writes them", async () => {
  const files = `
    === M.cs
    using System.ComponentModel.DataAnnotations.Schema;
    using Microsoft.EntityFrameworkCore;
    using Microsoft.EntityFrameworkCore.Metadata.Builders;
    [Table("ignored")] class Order {} [Table("people", Schema = "crm")] class Person {}
    class Blog {} class VideoBlog : Blog {} class Tag {} class Totals {} class Plain {}
    class TagMap : IEntityTypeConfiguration<Tag> { public void Configure(EntityTypeBuilder<Tag> tag) => tag.ToTable("tags"); }
    class Db : DbContext {
      public DbSet<Order> Orders { get; set; }
      public DbSet<Blog> Blogs => Set<Blog>();
      public DbSet<VideoBlog> Videos { get; set; }
      public List<Plain> Plains { get; set; }
      protected override void OnModelCreating(ModelBuilder model) {
        model.Entity<Order>(order => { order.ToTable("orders"); order.OwnsMany(o => o.Lines, line => line.ToTable("lines")); });
        model.Entity<Totals>().ToView("totals");
      }
    }
    class Old { void BuildTargetModel(ModelBuilder model) => model.Entity("Gone", b => b.ToTable("gone")); }
    === S.cs
    using Microsoft.EntityFrameworkCore;
    class S(Db db) {
      void Read() => db.Orders.Where(o => true).ToListAsync();
      void Query() { var all = from v in db.Videos select v; }
      void Add(Person person) => db.Add(person);
      void Purge() => db.Set<Tag>().Where(t => true).ExecuteDeleteAsync();
      void Raw() => db.Database.ExecuteSqlRaw("delete from audit");
      void Lookalike() => db.Plains.Add(new Plain());
    }`;
  expect(await entitiesOf("table", files)).toEqual([
    "Blogs (conventional-name)",
    "audit",
    "crm.people",
    "lines",
    "orders",
    "tags",
  ]);
  expect(await sortedRelationsOf("reads writes", files)).toEqual([
    "S.cs#S.Add writes crm.people",
    "S.cs#S.Purge reads tags",
    "S.cs#S.Purge writes tags",
    "S.cs#S.Query reads Blogs (conventional-name)",
    "S.cs#S.Raw writes audit",
    "S.cs#S.Read reads orders",
  ]);
});

test("SQL given to ADO.NET and Dapper, Redis, and the environment", async () => {
  const files = `
    === D.cs
    using Dapper;
    using Npgsql;
    using StackExchange.Redis;
    class D {
      const string Table = "votes";
      NpgsqlConnection Open() => new NpgsqlConnection(Environment.GetEnvironmentVariable("DB") ?? "");
      void Command() => new NpgsqlCommand($@"select * from ""{Table}"" v", Open());
      void Assigned() { var command = Open().CreateCommand(); command.CommandText = "update " + Table + " set a = 1"; }
      void Mapped(System.Data.IDbConnection db) => db.QueryAsync<int>("""select 1 from users""");
      void Say() => ConnectionMultiplexer.Connect("redis").GetSubscriber().Publish(RedisChannel.Literal("chat"), "");
      void Hear(ISubscriber subscriber) => subscriber.Subscribe("chat", OnChat);
      void OnChat() {}
      void Lookalike(ICommand command) => command.Execute("select * from no");
    }`;
  expect(await sortedRelationsOf("reads writes publishes listens", files)).toEqual([
    "D.cs#D.Assigned writes votes",
    "D.cs#D.Command reads votes",
    "D.cs#D.Mapped reads users",
    "D.cs#D.OnChat listens chat",
    "D.cs#D.Open reads DB",
    "D.cs#D.Say publishes chat",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL", "Redis"]);
});

test("Main and top-level statements are entries, and each framework's methods are tests", async () => {
  const files = `
    === A.cs
    class A { static void Main() {} } class B { void Main() {} }
    === Top.cs
    Console.WriteLine();
    === tests/M.cs
    using Microsoft.VisualStudio.TestTools.UnitTesting;
    class M { [TestMethod] public void One() {} [TestInitialize] public void SetUp() {} }
    === tests/N.cs
    using NUnit.Framework;
    class N { [TestCase(1), TestCase(2)] public void Two(int n) {} }
    === tests/X.cs
    using Xunit;
    class X { [FactAttribute] public void Three() {} }
    === tests/Z.cs
    using Acme;
    class Z { [Fact] public void No() {} }`;
  expect(await rolesOf("entry", files)).toEqual(["A.cs#A.Main", "Top.cs"]);
  expect(await rolesOf("test", files)).toEqual(["tests/M.cs#M.One", "tests/N.cs#N.Two", "tests/X.cs#X.Three"]);
});

test("a controller may be a plain class, or have the project's own route attribute", async () => {
  expect(
    await routesOf(`
    === A.cs
    using Microsoft.AspNetCore.Mvc;
    using Microsoft.AspNetCore.Mvc.Routing;
    class ApiAttribute : Attribute, IRouteTemplateProvider { public string Template => "api/[controller]"; }
    class VersionAttribute(int n) : RouteAttribute("v" + n) {}
    [Api] public class PetsController : ControllerBase { [HttpGet] public void List() {} }
    [Version(2)] public class VetsController : ControllerBase { [HttpGet("vets")] public void List() {} }
    public class PlainController { [HttpGet("plain")] public void Show() {} }
    public class GameController { public void Jump() {} }
    === Program.cs
    var app = WebApplication.Create();
    app.MapDefaultControllerRoute();
    app.MapHealthChecks("/health");`),
  ).toEqual([
    "ANY /health -> ?",
    "GET /api/Pets -> A.cs#PetsController.List",
    "GET /plain -> A.cs#PlainController.Show",
    "GET /vets (unknown-prefix) -> A.cs#VetsController.List",
  ]);
});

test("EF Core finds entities through navigations, and saves those that it has loaded", async () => {
  const files = `
    === M.cs
    using System.ComponentModel.DataAnnotations.Schema;
    using Microsoft.EntityFrameworkCore;
    [Table("blogs")] class Blog {
      public string Title { get; set; } public List<Post> Posts { get; } public Style Style { get; set; }
      [NotMapped] public Draft Draft { get; set; }
    }
    class Post { public int PostId { get; set; } public Place Place { get; set; } }
    class Place { public int Id { get; set; } } class Draft { public int Id { get; set; } }
    [Owned] class Style { public int Id { get; set; } } class Ranking {}
    class Db : DbContext {
      public DbSet<Blog> Blogs { get; set; }
      protected override void OnConfiguring(DbContextOptionsBuilder options) => options.UseSqlite("");
      protected override void OnModelCreating(ModelBuilder model) {
        model.Entity<Post>().OwnsOne(post => post.Place);
        model.Entity<Ranking>().ToFunction("rank");
      }
    }
    class S(Db db) {
      void Loop() { foreach (var blog in db.Blogs) {} }
      void Mark(Blog blog) { db.Entry(blog).State = EntityState.Modified; }
      void Forget(Blog blog) { db.Entry(blog).State = EntityState.Detached; }
      async void Remove() { var blog = await db.Blogs.FirstAsync(); db.Remove(blog); }
      void Rename() { Blog blog = db.Blogs.Find(1); blog.Title = ""; db.SaveChanges(); }
      void Copy() { var blog = db.Blogs.AsNoTracking().First(); blog.Title = ""; db.SaveChanges(); }
      void Look() { var blog = db.Find<Blog>(1); Console.WriteLine(blog.Title); db.SaveChanges(); }
    }`;
  expect(await entitiesOf("table", files)).toEqual(["Post (conventional-name)", "blogs"]);
  expect(await entitiesOf("datastore", files)).toEqual(["SQLite"]);
  expect(await sortedRelationsOf("reads", files)).toEqual(
    ["Copy", "Look", "Loop", "Remove", "Rename"].map((name) => `M.cs#S.${name} reads blogs`),
  );
  expect(await sortedRelationsOf("writes", files)).toEqual(
    ["Mark", "Remove", "Rename"].map((name) => `M.cs#S.${name} writes blogs`),
  );
});
