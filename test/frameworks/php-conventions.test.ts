import { expect, test } from "vitest";
import { conventionsOf } from "../support/services.ts";

/** The edges that conventions draw in one file's code, and in some others. */
const edgesIn = async (code, more = {}) =>
  (
    await conventionsOf({
      "composer.json": '{"require":{"laravel/framework":"*"}}',
      "app/a.php": `<?php\n${code}`,
      ...more,
    })
  )
    .map((edge) => edge.replace(/\S+#|laravel\//g, ""))
    .sort();

test("a call on a Laravel model reaches its scope, its records have its methods, and strings name its relations", async () => {
  const code = String.raw`use Illuminate\Database\Eloquent\{Builder, Model};
    class Bed extends Model {
      function plants() { return $this->hasMany(Plant::class); }
      function scopeDry($query) {}
      function scopeParched(Builder $query) { $query->where('a', 1)->dry(); }
      function water() {}
    }
    class Plant extends Model { function keeper() { return $this->belongsTo(Bed::class); } function water() {} }
    class Plain { function scopeDry() {} }
    class Watcher { function saved() {} function aid() {} }
    function a() { Bed::dry(); }
    function b() { Bed::query()->dry()->first()->water(); }
    function c() { Bed::with(['plants.keeper:id']); }
    function d() { Bed::whereHas('plants'); Bed::observe(Watcher::class); }
    function lookalikes($view) { Plain::dry(); $view->with('plants'); }`;
  expect(await edgesIn(code)).toEqual([
    "Bed call Watcher.saved (observer)",
    "Bed.scopeParched call Bed.scopeDry? (scope)",
    "a call Bed.scopeDry (scope)",
    "b call Bed.scopeDry? (scope)",
    "b call Bed.water? (record-method)",
    "c reference Bed.plants (relation)",
    "c reference Plant.keeper (relation)",
    "d reference Bed.plants (relation)",
  ]);
});

test("a Laravel facade leads to the class that it names, or that a provider binds to its key", async () => {
  const code = String.raw`use Illuminate\Support\{Facades\Facade, ServiceProvider};
    class Pump { function run() {} } class Hose { function run() {} } class Tap { function run() {} }
    class Provider extends ServiceProvider {
      public $singletons = ['garden.tap' => Tap::class];
      function register() { $this->app->singleton('garden.hose', fn () => new Hose()); }
    }
    class A extends Facade { static function getFacadeAccessor() { return Pump::class; } }
    class B extends Facade { static function getFacadeAccessor() { return 'garden.hose'; } }
    class C extends Facade { static function getFacadeAccessor() { return 'garden.tap'; } }
    class Plain { static function getFacadeAccessor() { return Pump::class; } }
    function a() { A::run(); } function b() { B::run(); } function c() { C::run(); } function lookalike() { Plain::run(); }`;
  expect(await edgesIn(code)).toEqual([
    "a call Pump.run? (facade)",
    "b call Hose.run? (facade)",
    "c call Tap.run? (facade)",
  ]);
});

test("Laravel's dispatching runs a job's handler, and an event's listeners", async () => {
  const code = String.raw`use Illuminate\Support\Facades\{Bus, Event};
    class Sweep { use \Illuminate\Foundation\Bus\Dispatchable; function handle() {} }
    class Dried { use \Illuminate\Foundation\Events\Dispatchable; }
    class Flooded {}
    class Water { function handle($event) {} function drain() {} }
    class Provider extends \Illuminate\Foundation\Support\Providers\EventServiceProvider {
      protected $listen = [Dried::class => [Water::class]];
      function boot() { Event::listen(Flooded::class, [Water::class, 'drain']); }
    }
    function a() { Sweep::dispatch(1); }
    function b() { dispatch(new Sweep()); }
    function c() { Bus::chain([new Sweep()]); }
    function d() { Dried::dispatch(); }
    function e() { event(new Flooded()); }
    function lookalikes($list) { $list->push(new Sweep()); Water::dispatch(); }`;
  const discovered = { "app/Listeners/Warn.php": "<?php class Warn { function handle(Dried $event) {} }" };
  expect(await edgesIn(code, discovered)).toEqual([
    "a call Sweep.handle (job)",
    "b call Sweep.handle (job)",
    "c call Sweep.handle (job)",
    "d call Warn.handle (event)",
    "d call Water.handle (event)",
    "e call Water.drain (event)",
  ]);
});

test("a Symfony subscriber and listener call the methods that they name", async () => {
  const code = String.raw`<?php
    use Symfony\Component\EventDispatcher\{Attribute\AsEventListener, EventSubscriberInterface};
    class Watcher implements EventSubscriberInterface {
      static function getSubscribedEvents() { return [Dried::class => 'water', 'rain' => [['cover', 1]]]; }
      function water() {} function cover() {} function rain() {}
    }
    #[AsEventListener(event: 'frost', method: 'heat')] class Heater { function heat() {} }
    class Lookalike { static function getSubscribedEvents() { return ['a' => 'water']; } function water() {} }`;
  expect(await conventionsOf({ "a.php": code })).toEqual([
    "a.php#Heater call a.php#Heater.heat (symfony/listener)",
    "a.php#Watcher call a.php#Watcher.cover (symfony/listener)",
    "a.php#Watcher call a.php#Watcher.water (symfony/listener)",
  ]);
});
