import { expect, test } from "vitest";
import { entitiesOf, relationsOf } from "../support/services.ts";

// Backslashes stay as they are written.
const php = String.raw;

/** Sorted, without the file or the note that a name is conventional. */
const relationsIn = async (kinds, files) =>
  (await relationsOf(kinds, files)).map((each) => each.replace(/^\S+#| \(conv.*/g, "")).sort();

test("Eloquent's models have tables, which are read and written through queries and relations", async () => {
  expect(
    await relationsIn(
      "implements reads writes",
      php`
=== app/Models.php
<?php
use Illuminate\Database\Eloquent\{Model, Relations\HasMany, Relations\Pivot};
class Base extends Model {}
class OrderItem extends Base {
  function notes(): HasMany { return $this->hasMany(Note::class); }
  function scopeOpen($query) {}
}
class Note extends Base { protected $table = 'legacy_notes'; }
class RoleUser extends Pivot {}
class Report { static function all() {} }
=== app/Jobs.php
<?php
use Illuminate\Support\Facades\DB;
class Jobs {
  function listed() { return OrderItem::open()->whereSku(1)->get(); }
  function annotate(OrderItem $item) { $item->notes()->create([]); }
  function add() { $note = new Note; $note->save(); }
  function sweep() { Note::where('old', true)->delete(); }
  function joined() { DB::table('users as u')->join('teams', 'a', 'b')->select('x')->get()->first(); }
  function bump() { \DB::table('counters')->where('a', 1)->update([]); }
  function raw() { DB::select('select * from logs'); }
  function catalogue() { DB::table('information_schema.tables')->get(); }
  function decoys($cache, Note $note) { Report::all(); $cache->get('a'); $note->tags->first(); }
}`,
    ),
  ).toEqual([
    "Jobs.add writes legacy_notes",
    "Jobs.annotate writes legacy_notes",
    "Jobs.bump writes counters",
    "Jobs.joined reads teams",
    "Jobs.joined reads users",
    "Jobs.listed reads order_items",
    "Jobs.raw reads logs",
    "Jobs.sweep writes legacy_notes",
    "Note implements legacy_notes",
    "OrderItem implements order_items",
    "RoleUser implements role_user",
  ]);
});

test("migrations are replayed", async () => {
  expect(
    await entitiesOf(
      "table",
      php`
=== database/migrations/1_start.php
<?php
use Illuminate\Support\Facades\Schema;
return new class extends Illuminate\Database\Migrations\Migration {
  function up() { Schema::create('carts', fn () => 1); Schema::connection('b')->create('people', fn () => 1); Schema::create('drafts', fn () => 1); }
  function down() { Schema::drop('people'); }
};
=== database/migrations/2_tidy.php
<?php
class Tidy { function up() { Schema::dropIfExists('drafts'); Schema::rename('carts', 'baskets'); Json\Schema::create('shape'); } }
=== migrations/Version1.php
<?php
class Version1 extends Doctrine\Migrations\AbstractMigration {
  function up($schema) { $this->addSql('CREATE TABLE tmp (a int)'); $this->addSql('DROP TABLE tmp'); $schema->createTable('tags'); }
}
=== composer.json
{ "require": { "doctrine/migrations": "^3" } }`,
    ),
  ).toEqual(["baskets", "people", "tags"]);
});

test("Doctrine's entities are read through repositories and written through the manager", async () => {
  expect(
    await relationsIn(
      "implements reads writes",
      php`
=== config/packages/doctrine.yaml
doctrine: { orm: { naming_strategy: doctrine.orm.naming_strategy.underscore } }
=== src/Shop.php
<?php
use Doctrine\ORM\{Mapping as ORM, EntityManagerInterface, EntityRepository};
#[ORM\Entity(repositoryClass: Posts::class), ORM\InheritanceType('SINGLE_TABLE')]
class BlogPost {}
#[ORM\Entity] class Draft extends BlogPost {}
/**
 * @ORM\Entity
 * @ORM\Table(indexes={@ORM\Index(name="by_name")}, name="members")
 */
class User {}
#[Game\Entity] class Monster {}
class Posts extends EntityRepository {
  function recent() { return $this->createQueryBuilder('p')->getQuery(); }
  function purge() { $this->createQueryBuilder('p')->delete()->getQuery(); }
}
class Shop {
  function __construct(private EntityManagerInterface $em, private Posts $posts) {}
  function bySlug() { $this->posts->findOneBySlug('a'); }
  function join() { $this->em->persist(new User()); }
  function leave() { $user = $this->em->getRepository(User::class)->find(1); $this->em->remove($user); }
  function decoy($list) { $list->remove(new User()); $list->findAll(); }
}`,
    ),
  ).toEqual([
    "BlogPost implements blog_post",
    "Draft implements blog_post",
    "Posts.purge writes blog_post",
    "Posts.recent reads blog_post",
    "Shop.bySlug reads blog_post",
    "Shop.join writes members",
    "Shop.leave reads members",
    "Shop.leave writes members",
    "User implements members",
  ]);
});

test("SQL counts where a known driver is given it", async () => {
  const files = php`
=== store.php
<?php
define('ORDERS', 'orders');
class Store {
  private $pdo;
  function __construct(private Doctrine\DBAL\Connection $dbal) { $this->pdo = new PDO("pgsql:host=$host"); }
  function listed() {
    $sql = 'SELECT * FROM ' . ORDERS;
    $sql .= " JOIN users ON true";
    $this->pdo->prepare($sql);
  }
  function pay(mysqli $db) {
    $db->query(<<<SQL
      UPDATE
      payments SET a = {$a}
      SQL);
  }
  function old($link) { mysqli_query($link, 'DELETE FROM sessions'); }
  function stock() { $this->dbal->fetchOne('SELECT 1 FROM stock'); $this->dbal->insert('logs', []); }
  function decoy($xpath) { $xpath->query('SELECT * FROM nothing'); }
}
=== composer.json
{ "require": { "doctrine/dbal": "^4" } }`;
  expect(await relationsIn("reads writes", files)).toEqual([
    "Store.listed reads orders",
    "Store.listed reads users",
    "Store.old writes sessions",
    "Store.pay writes payments",
    "Store.stock reads stock",
    "Store.stock writes logs",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
});

test("Eloquent's relations lead on from a record that was found, and to the table between two models", async () => {
  const files = php`
=== app.php
<?php
use Illuminate\Database\Eloquent\Model;
class Team extends Model {}
class User extends Model {
  function owned() { return $this->hasMany(Team::class)->latest(); }
  function teams() { return $this->belongsToMany(Team::class)->withTimestamps(); }
  function watched() { return $this->belongsToMany(Team::class, 'watches'); }
  function mail() { return new Mail; }
}
function found() { User::find(1)->owned()->create([]); }
function enrol(User $user) { $user->teams()->attach(1); }
function watch(User $user) { $user->watched()->sync([1]); }
function decoy(User $user) { $user->mail()->attach('a'); }`;
  expect(await relationsIn("writes", files)).toEqual([
    "enrol writes team_user",
    "found writes teams",
    "watch writes watches",
  ]);
});

test("DQL names entities, and a flush writes what setters changed", async () => {
  const files = php`
=== app.php
<?php
namespace App;
use Doctrine\ORM\{EntityManagerInterface as Manager, Mapping as ORM};
#[ORM\Entity, ORM\Table(name: 'bugs')] class Bug {}
function listed(Manager $em) { $em->createQuery('SELECT b FROM App\Bug b JOIN b.owner o'); }
function purge(Manager $em) { $em->createQuery('DELETE FROM ' . Bug::class . ' b'); }
function close(Manager $em) { $em->find(Bug::class, 1)->setOpen(false); $em->flush(); }
function decoy(Bug $bug, $cache) { $bug->setOpen(true); $cache->flush(); $cache->createQuery('SELECT b FROM App\Bug b'); }`;
  expect(await relationsIn("reads writes", files)).toEqual([
    "close reads bugs",
    "close writes bugs",
    "listed reads bugs",
    "purge writes bugs",
  ]);
});

test("SQL is followed through a function's parameter, by position or by name", async () => {
  const files = php`
=== db.php
<?php
function run(PDO $db, string $sql) { $db->exec($sql); }
function sweep(PDO $db) { run($db, 'DELETE FROM carts'); }
function reset_all(PDO $db) { run(sql: 'UPDATE stock SET n = 0', db: $db); }`;
  expect(await relationsIn("writes", files)).toEqual(["reset_all writes stock", "sweep writes carts"]);
});
