import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { rolesOf, routesOf } from "../support/services.ts";

// Backslashes stay as they are written.
const php = String.raw;

const LARAVEL = php`
=== composer.json
{ "require": { "laravel/framework": "^11" } }
=== app/Http/Controllers/Posts.php
<?php
namespace App\Http\Controllers;
class Posts {
  const PATH = '/posts';
  function index() {} function store() {} function show() {} function update() {} function showAll() {} function __invoke() {}
}
`;

test("each way to write a Laravel route leads to its action, through groups and files", async () => {
  expect(
    withoutFiles(
      await routesOf(php`${LARAVEL}
=== bootstrap/app.php
<?php
return Illuminate\Foundation\Application::configure()
  ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php', apiPrefix: 'rest', health: '/up');
=== routes/api.php
<?php
use Illuminate\Support\Facades\Route as R;
use App\Http\Controllers\Posts;
R::middleware('auth')->prefix('v1')->group(function () {
  R::get(Posts::PATH . '/{post:slug}', [Posts::class, 'show'])->name('show');
  R::controller(Posts::class)->group(fn () => R::match(['get', 'post'], 'all', 'showAll'));
  R::group(['prefix' => 'more'], function () { require __DIR__ . '/more.php'; });
});
=== routes/more.php
<?php
Route::any('/', App\Http\Controllers\Posts::class);
=== routes/web.php
<?php
Route::get('/', function () {});
Route::post('old', ['as' => 'old', 'uses' => 'Posts@store']);
Route::view('about', 'about');
Route::current()->get('/not-a-route', 'x');
`),
    ),
  ).toEqual([
    "ANY /rest/v1/more -> Posts.__invoke",
    "GET / -> GET /",
    "GET /about -> ?",
    "GET /rest/v1/all -> Posts.showAll",
    "GET /rest/v1/posts/{post} -> Posts.show",
    "GET /up -> ?",
    "POST /old -> Posts.store",
    "POST /rest/v1/all -> Posts.showAll",
  ]);
});

test("resources nest and take their options, under the provider's prefix and namespace", async () => {
  expect(
    withoutFiles(
      await routesOf(php`${LARAVEL}
=== app/Providers/RouteServiceProvider.php
<?php
use Illuminate\Support\Facades\Route;
class RouteServiceProvider {
  protected $namespace = 'App\Http\Controllers';
  function map() { Route::prefix('v2')->namespace($this->namespace)->group(base_path('routes/api.php')); }
}
=== routes/api.php
<?php
Route::apiResource('blog-posts', 'Posts')->except('destroy');
Route::resource('users.notes', 'Posts', ['only' => ['index', 'edit']])->shallow()->parameters(['users' => 'owner']);
Route::singleton('profile', 'Posts')->only(['show']);
`),
    ),
  ).toEqual([
    "GET /v2/blog-posts -> Posts.index",
    "GET /v2/blog-posts/{blog_post} -> Posts.show",
    "GET /v2/notes/{note}/edit -> ?",
    "GET /v2/profile -> Posts.show",
    "GET /v2/users/{owner}/notes -> Posts.index",
    "PATCH /v2/blog-posts/{blog_post} -> Posts.update",
    "POST /v2/blog-posts -> Posts.store",
    "PUT /v2/blog-posts/{blog_post} -> Posts.update",
  ]);
});

test("a file of routes that nothing loads says what was assumed, and another library's Route makes no route", async () => {
  expect(
    withoutFiles(
      await routesOf(php`${LARAVEL}
=== routes/api.php
<?php
Route::get('a', 'Posts@index');
=== routes/admin.php
<?php
Route::get('b', 'Posts@index');
=== routes/web.php
<?php
use Maps\Route;
Route::get('c', 'Posts@index');
`),
    ),
  ).toEqual(["GET /api/a (conventional-name) -> Posts.index", "GET /b (never-mounted) -> Posts.index"]);
});

test("Symfony's routes come from attributes, annotations and YAML, under the prefixes of their imports", async () => {
  const files = php`
=== config/routes.yaml
api:
  resource: { path: ../src/Api/, namespace: App\Api }
  type: attribute
  prefix: /api
home:
  path: /
  controller: App\Blog::home
  methods: GET|POST
more:
  resource: extra/routes.yaml
  prefix: /more
=== config/extra/routes.yaml
ping: { path: /ping, defaults: { _controller: App\Ping } }
=== config/services.yaml
cache: { path: /var/cache }
=== src/Api/Orders.php
<?php
namespace App\Api;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\Routing\Attribute\Route;
abstract class Crud {
  #[Route('', methods: 'GET')] function all() {}
}
#[Route('/orders', name: 'orders_')]
class Orders extends Crud {
  #[Route(path: '/{id<\d+>}', methods: [Request::METHOD_PUT, 'PATCH'])]
  #[Route(['en' => '/edit', 'nl' => '/wijzig'], methods: ['POST'])]
  function edit() {}
}
=== src/Blog.php
<?php
namespace App;
use Symfony\Component\Routing\Annotation\Route;
/** @Route("/blog") */
class Blog {
  /**
   * Mail a@Route.org for help.
   * @Route("/{slug}", requirements={"slug": "[a-z)]+"},
   *   methods={"GET"})
   */
  function show() {}
  function home() {}
}
#[Route('/pong')]
class Ping { function __invoke() {} }
#[\Symfony\Component\Console\Attribute\AsCommand(name: 'app:sync')]
class Sync { function execute() {} }
=== src/Trip.php
<?php
use Maps\Route;
class Trip {
  /** @Route("/north") */
  #[Route('/south')] function go() {}
}
`;
  expect(withoutFiles(await routesOf(files))).toEqual([
    "ANY /more/ping -> Ping.__invoke",
    "ANY /pong -> Ping.__invoke",
    "GET / -> Blog.home",
    "GET /api/orders -> Crud.all",
    "GET /blog/{slug} -> Blog.show",
    "PATCH /api/orders/{id} -> Orders.edit",
    "POST / -> Blog.home",
    "POST /api/orders/edit -> Orders.edit",
    "POST /api/orders/wijzig -> Orders.edit",
    "PUT /api/orders/{id} -> Orders.edit",
  ]);
  expect(await rolesOf("entry", files)).toEqual(["src/Blog.php#Sync.execute (app:sync)"]);
});

test("a loop over an array adds a route for each key, with that key's own value", async () => {
  expect(
    withoutFiles(
      await routesOf(php`${LARAVEL}
=== routes/web.php
<?php
$actions = ['all' => 'index', 'one' => 'show'];
Route::prefix('rest')->group(function ($router) use ($actions) {
  foreach ($actions as $path => $action) $router->get($path, "Posts@$action");
});
foreach (['v1' => 'store', 'v2' => 'update'] as $version => $verb)
  Route::prefix($version)->group(fn () => Route::post($verb, "Posts@$verb"));
foreach (config('pages') as $path => $action) Route::get($path, $action);
`),
    ),
  ).toEqual([
    "GET /rest/all -> Posts.index",
    "GET /rest/one -> Posts.show",
    "POST /v1/store -> Posts.store",
    "POST /v2/update -> Posts.update",
  ]);
});

test("a long table of routes is read to its end", async () => {
  const entries = Array.from({ length: 60 }, (_, at) => `'p${at}' => Ping::class`);
  const routes = withoutFiles(
    await routesOf(`${LARAVEL}
=== routes/web.php
<?php
class Ping { function __invoke() {} }
foreach ([${entries}] as $path => $controller) Route::get($path, $controller);`),
  );
  expect(routes).toEqual(entries.map((_, at) => `GET /p${at} -> Ping.__invoke`).sort());
});

test("resourceVerbs renames the paths of a resource's forms", async () => {
  expect(
    withoutFiles(
      await routesOf(php`${LARAVEL}
=== routes/web.php
<?php
Route::resourceVerbs(['create' => 'neu']);
Route::softDeletableResources(['posts' => 'Posts'], ['only' => ['create', 'edit']]);
`),
    ),
  ).toEqual(["GET /posts/neu -> ?", "GET /posts/{post}/edit -> ?"]);
});

test("Symfony's routes may be configured in PHP", async () => {
  expect(
    withoutFiles(
      await routesOf(php`
=== config/routes.php
<?php
use Symfony\Component\Routing\Loader\Configurator\RoutingConfigurator;
return function (RoutingConfigurator $routes, Atlas $maps) {
  $routes->add('show', '/notes/{id}')->controller([Notes::class, 'show'])->methods(['GET'])
    ->add('any', '/any')->controller(Notes::class);
  $admin = $routes->collection('admin_')->prefix('/admin');
  $admin->add('purge', '/purge')->controller('Notes::show')->methods(['POST']);
  $routes->import('../src/', 'attribute')->prefix('/api');
  $maps->add('north', '/north');
};
=== src/Notes.php
<?php
class Notes {
  #[Symfony\Component\Routing\Attribute\Route('/all', methods: 'GET')] function all() {}
  function show() {} function __invoke() {}
}
`),
    ),
  ).toEqual([
    "ANY /any -> Notes.__invoke",
    "GET /api/all -> Notes.all",
    "GET /notes/{id} -> Notes.show",
    "POST /admin/purge -> Notes.show",
  ]);
});
