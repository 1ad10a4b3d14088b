import fc from "fast-check";
import { expect, test } from "vitest";
import { inDependencyOrder } from "../../src/frameworks/readers/migration-paths.ts";
import { changesInSql } from "../../src/frameworks/readers/sql-schema.ts";
import { graphOf } from "../support/repository.ts";
import { entitiesOf, relationsOf } from "../support/services.ts";
import { columnsOf, looseQueriesOf } from "../support/tables.ts";

test("SQL gives columns, keys and relations, and no value", async () => {
  const files = `
    === main.py
    === schema.sql
    CREATE TABLE "teams" (id serial PRIMARY KEY, key varchar(20) NOT NULL DEFAULT 'hush', tags text[]);
    CREATE TABLE players (
      id int, team_id int REFERENCES teams (id) ON DELETE SET NULL,
      level ENUM('hushed', 'low') CHECK (level IS NOT NULL),
      fee numeric(8, 2) DEFAULT 4711 NOT NULL, born timestamp with time zone, mentor int,
      PRIMARY KEY (id), KEY by_team (team_id), UNIQUE (fee)
    );
    ALTER TABLE ONLY public.players ADD CONSTRAINT m FOREIGN KEY (mentor) REFERENCES public.players(id);
    CREATE TEMP TABLE scratch (x int);
    `;
  expect(await columnsOf(files)).toEqual({
    teams: "id serial key, key varchar(20), tags text[]?",
    players:
      "id int key, team_id int? -> teams, level ENUM?, fee numeric(8,2), born timestamp with time zone?, mentor int? -> players",
  });
  const graph = await graphOf(files);
  expect(JSON.stringify(graph.entities)).not.toMatch(/hush|4711/);
  expect(graph.entities.find(({ name }) => name === "players").columns[3]).toMatchObject({
    file: "schema.sql",
    line: 5,
  });
  expect(await relationsOf("refers-to", files)).toEqual(["players refers-to teams"]);
});

test("migrations run in order, and what undoes them doesn't count", async () => {
  expect(
    await entitiesOf(
      "table",
      `
    === main.py
    === db/migrations/V2__a.sql
    CREATE TABLE IF NOT EXISTS a (id int); create table b (id int); CREATE TEMP TABLE scratch (id int);
    -- CREATE TABLE commented (id int);
    === db/migrations/V10__b.sql
    DROP TABLE a; ALTER TABLE b RENAME TO c;
    -- +goose Down
    DROP TABLE c;
    === db/migrations/V11.down.sql
    DROP TABLE c;
    === tests/fixture.sql
    CREATE TABLE only_in_tests (id int);
    `,
    ),
  ).toEqual(["c"]);
});

test("columns are added, changed, renamed and dropped in order, and foreign keys follow a renamed table", async () => {
  expect(
    await columnsOf(`
    === main.py
    === sql/V1__start.sql
    CREATE TABLE a (id int PRIMARY KEY, x int, y int, z int);
    CREATE TABLE b (a_id int REFERENCES a, other int CONSTRAINT fk REFERENCES a);
    === sql/V1.1__more.sql
    ALTER TABLE a ADD COLUMN IF NOT EXISTS w text, DROP x, ALTER COLUMN y SET NOT NULL, ALGORITHM=INPLACE;
    ALTER TABLE b DROP CONSTRAINT fk;
    === sql/V10__last.sql
    ALTER TABLE a CHANGE z zed bigint NOT NULL;
    ALTER TABLE a RENAME COLUMN w TO words;
    ALTER TABLE a RENAME TO c;
    `),
  ).toEqual({ c: "id int key, y int, zed bigint, words text?", b: "a_id int? -> c, other int?" });
});

test("each dialect has its own history, and a whole schema takes only the steps that it lacks", async () => {
  expect(
    await columnsOf(`
    === main.py
    === migration/sqlite/0.2/00__start.sql
    CREATE TABLE legacy (id int);
    CREATE TABLE note (id int);
    === migration/sqlite/0.10/00__pin.sql
    ALTER TABLE note ADD pinned int;
    === migration/sqlite/LATEST.sql
    CREATE TABLE note (id int, pinned int);
    === migration/sqlite/0.11/00__colour.sql
    ALTER TABLE note ADD colour text;
    === migration/mysql/0.1/00__start.sql
    CREATE TABLE note (id int);
    CREATE TABLE only_mysql (id int);
    === migration/sqlite/0.12/00__tidy.sql
    DROP TABLE IF EXISTS only_mysql;
    `),
  ).toEqual({ note: "id int?, pinned int?, colour text?", only_mysql: "id int?" });
});

test("Alembic's revisions run by what each follows, with batches and helpers, and a dropped table is gone", async () => {
  const head = "import sqlalchemy as sa\nfrom alembic import op\n";
  const files = {
    "versions/z.py": `${head}revision = "one"
down_revision = None
def upgrade():
    op.create_table("shelves", sa.Column("id", sa.Integer(), nullable=False), sa.PrimaryKeyConstraint("id"))
    op.create_table("books", sa.Column("name", sa.String(40), server_default="hush"), sa.Column("old", sa.Text))
    op.create_table("loans", sa.Column("id", sa.Integer))
def downgrade():
    op.drop_table("books")
`,
    "versions/a.py": `${head}revision: str = "two"
down_revision = "one"
def tidy():
    op.execute("ALTER TABLE books DROP COLUMN old")
def undo():
    op.drop_table("shelves")
def upgrade():
    with op.batch_alter_table("books") as batch:
        batch.add_column(sa.Column("shelf_id", sa.Integer))
        batch.alter_column("name", new_column_name="title", nullable=False)
        batch.create_foreign_key("fk", "shelves", ["shelf_id"], ["id"])
    op.get_bind().execute(sa.text("SELECT id FROM loans"))
    op.drop_table("loans")
    tidy()
def downgrade():
    undo()
`,
    "report.py": `import sqlite3\ndef late():\n    sqlite3.connect("x").execute("SELECT * FROM loans")\n`,
  };
  expect(await columnsOf(files)).toEqual({
    shelves: "id Integer key",
    books: "title String(40), shelf_id Integer? -> shelves",
  });
  expect(await looseQueriesOf(files)).toEqual(["report.py#late dropped loans"]);
});

test("Rails's migrations give columns", async () => {
  expect(
    await columnsOf(`
    === db/migrate/1_start.rb
    class Start < ActiveRecord::Migration[7.1]
      def change
        create_table :shops do |t|
          t.string :name, :motto, null: false
        end
        create_table :items, id: false do |t|
          t.references :shop, foreign_key: true
          t.integer :size
          t.index :size
        end
      end
    end
    === db/migrate/2_change.rb
    class Change < ActiveRecord::Migration[7.1]
      def up
        remove_column :shops, :motto, :string
        change_table(:items) { |t| t.rename :size, :weight }
        add_reference :shops, :item, foreign_key: true
        remove_foreign_key :shops, :items
        rename_table :shops, :stores
      end
      def down
        drop_table :items
      end
    end
    `),
  ).toEqual({ stores: "id key, name string, item_id bigint?", items: "shop_id bigint? -> stores, weight integer?" });
});

test("Laravel's migrations give columns", async () => {
  const migration = (body) =>
    `<?php\nuse Illuminate\\Support\\Facades\\Schema;\nreturn new class { public function up() {\n${body}\n}\npublic function down() { Schema::drop('posts'); } };`;
  expect(
    await columnsOf({
      "database/migrations/1_a.php": migration(`Schema::create('users', function ($table) { $table->id(); });
        Schema::create('posts', function ($table) {
          $table->foreignId('user_id')->nullable()->constrained();
          $table->string('head')->default('hush');
          $table->timestamps();
        });`),
      "database/migrations/2_b.php": migration(
        `Schema::table('posts', function ($table) { $table->renameColumn('head', 'title'); $table->dropTimestamps(); });`,
      ),
    }),
  ).toEqual({ users: "id id key", posts: "user_id foreignId? -> users, title string" });
});

test("a migration in code drops what an earlier one made, and its `down` step does not count", async () => {
  const run = (name, sql) => `def ${name}(db: sqlite3.Connection): db.executescript("${sql}")\n`;
  const files = {
    "migrations/1.py": `import sqlite3\n${run("up", "CREATE TABLE a (x); CREATE TABLE b (x)")}${run("down", "DROP TABLE b")}`,
    "migrations/2.py": `import sqlite3\n${run("up", "DROP TABLE a")}${run("down", "CREATE TABLE a (x)")}`,
  };
  expect(await entitiesOf("table", files)).toEqual(["b"]);
});

test("a long schema in a string is read whole", async () => {
  const tables = Array.from({ length: 100 }, (_, at) => `CREATE TABLE t${at} (id int);`).join(" ");
  const found = await columnsOf({ "app.py": `import sqlite3\nsqlite3.connect("x").executescript("${tables}")\n` });
  expect(Object.keys(found)).toHaveLength(100);
});

test("any mixture of the words of DDL is read to its end", () => {
  const words =
    "CREATE ALTER TABLE ADD DROP COLUMN RENAME TO ( ) , ; a b 1 PRIMARY FOREIGN KEY REFERENCES CONSTRAINT CHANGE";
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...words.split(" ")), { maxLength: 20 }),
      fc.constantFrom("CREATE", "ALTER"),
      (rest, verb) => {
        const changes = changesInSql(`${verb} TABLE t ${rest.join(" ")}`, () => ({ file: "", line: 1 }));
        for (const { table } of changes) expect(table).toMatch(/^\w+$/);
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});

test("dependency order lists each item once, after all that it needs", () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 12 }), (needs) => {
      const needsOf = (item) => (item === 0 ? [] : needs[item].map((each) => each % item));
      const order = inDependencyOrder([...needs.keys()].toReversed(), needsOf);
      expect(order).toHaveLength(needs.length);
      for (const item of order)
        for (const need of needsOf(item)) expect(order.indexOf(need)).toBeLessThan(order.indexOf(item));
    }),
    { seed: 3 },
  );
});

test("Django's migrations run by their dependencies, and a model's fields are tied to the columns", async () => {
  const migration = (after, operations) =>
    `from django.db import migrations, models\nclass Migration(migrations.Migration):\n    dependencies = [${after}]\n    operations = [\n${operations.join(",\n")}]\n`;
  const files = {
    "shop/migrations/b_start.py": migration("", [
      `migrations.CreateModel(name="Tag", fields=[("id", models.AutoField(primary_key=True))])`,
      `migrations.CreateModel("Thing", [("id", models.AutoField(primary_key=True)), ("old", models.TextField())])`,
      `migrations.CreateModel("Gone", [])`,
    ]),
    "shop/migrations/a_next.py": migration(`("shop", "b_start")`, [
      `migrations.AddField(model_name="thing", name="tags", field=models.ManyToManyField(to="shop.tag"))`,
      `migrations.AddField("thing", "main", models.ForeignKey(to="shop.Tag", null=True))`,
      `migrations.RenameField("thing", "main", "first")`,
      `migrations.RemoveField("thing", "old")`,
      `migrations.RenameModel("Thing", "Item")`,
      `migrations.DeleteModel("Gone")`,
      `migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Tag")])`,
    ]),
    "shop/models.py": `from django.db import models
class Item(models.Model):
    old = models.TextField()
    first = models.ForeignKey("Tag", null=True)
`,
  };
  expect(await columnsOf(files)).toEqual({
    shop_tag: "id AutoField key",
    shop_item: "id AutoField key, first_id ForeignKey? -> shop_tag",
    shop_item_tags: "id key, item_id -> shop_item, tag_id -> shop_tag",
  });
  const item = (await graphOf(files)).entities.find(({ name }) => name === "shop_item");
  expect(item.columns[1].fields).toEqual(["shop/models.py#Item.first"]);
});
