import { expect, test } from "vitest";
import { entitiesOf, relationsOf } from "../support/services.ts";

test("GORM: a struct is a model by its use, or by embedding gorm.Model itself", async () => {
  const files = `
    === db.go
    package shop
    import ("gorm.io/driver/postgres"; "gorm.io/gorm")
    type Base struct{ gorm.Model }
    type Person struct{ Base }
    type OrderItem struct{ gorm.Model }
    type Log struct{ ID int }
    func (Log) TableName() string { return "audit" }
    type Total struct{ Sum int }
    type View struct{ Person }
    func open() {
      db, _ := gorm.Open(postgres.Open(""))
      db.AutoMigrate(&Person{})
    }
    func list(db *gorm.DB) { var logs []Log; db.Where("x").Find(&logs) }
    func sum(db *gorm.DB) { var total Total; db.Model(&Log{}).Scan(&total) }
    func named(db *gorm.DB) { db.Table("old o").Delete(&Total{}) }
    func add(db *gorm.DB, log *Log) { db.Create(log) }
    func raw(db *gorm.DB) { db.Raw("SELECT * FROM sums").Scan(&Total{}) }
    `;
  expect(await entitiesOf("table", files)).toEqual([
    "audit",
    "old",
    "order_items (conventional-name)",
    "people (conventional-name)",
    "sums",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
  expect(await relationsOf("reads writes", files)).toEqual([
    "db.go#list reads audit",
    "db.go#sum reads audit",
    "db.go#named writes old",
    "db.go#add writes audit",
    "db.go#raw reads sums",
  ]);
});

test("SQL counts where a driver is given it, and environment variables are read by name", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `
    === db.go
    package shop
    import ("context"; "database/sql"; "os"; "github.com/jackc/pgx/v5/pgxpool"; "github.com/jmoiron/sqlx")
    type DBTX interface { QueryContext(context.Context, string, ...any) (*sql.Rows, error) }
    type Shell interface { Exec(string) error }
    const listD = "SELECT * FROM d"
    func a() {
      db, _ := sql.Open("mysql", os.Getenv("DSN"))
      tx, _ := db.Begin()
      tx.ExecContext(nil, "DELETE FROM a")
    }
    func b(db *sqlx.DB) { db.GetContext(nil, nil, "SELECT * " + "FROM b") }
    func c(pool *pgxpool.Pool) { pool.Exec(nil, "UPDATE c SET x = 1") }
    func d(db DBTX) { db.QueryContext(nil, listD) }
    func decoy(shell Shell, statement *sql.Stmt) { shell.Exec("DELETE FROM e"); statement.Exec("DELETE FROM f") }
    `,
    ),
  ).toEqual(["db.go#a reads DSN", "db.go#a writes a", "db.go#b reads b", "db.go#c writes c", "db.go#d reads d"]);
});

test("a Go driver's name may be picked by the caller of a wrapper", async () => {
  expect(
    await entitiesOf(
      "datastore",
      `
=== go.mod
module zoo
=== main.go
package main
import "database/sql"
func open(driver string) { sql.Open(driver, "") }
func pick(small bool) string {
  if small { return "sqlite3" }
  return "pgx"
}
func main() { open(pick(true)) }`,
    ),
  ).toEqual(["PostgreSQL (several-values)", "SQLite (several-values)"]);
});

test("GORM's generic queries are about their type argument", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `
      === store.go
      package store
      import ("context"; "gorm.io/gorm")
      type Order struct { Total int }
      func (Order) TableName() string { return "sales" }
      func show(ctx context.Context, db *gorm.DB) { gorm.G[Order](db).Where("id = ?", 1).First(ctx) }
      func add(ctx context.Context, db *gorm.DB) { gorm.G[Order](db, nil).Create(ctx, &Order{}) }
      func clear(ctx context.Context, db *gorm.DB) { gorm.G[any](db).Exec(ctx, "DELETE FROM carts") }
      `,
    ),
  ).toEqual(["store.go#show reads sales", "store.go#add writes sales", "store.go#clear writes carts"]);
});

test("the query is found behind sqlx's rewriting, and in a database that pgx's stdlib opens", async () => {
  const files = `
    === db.go
    package shop
    import ("example.com/text"; "github.com/jackc/pgx/v5/stdlib"; "github.com/jmoiron/sqlx")
    func a(db *sqlx.DB) { db.Exec(sqlx.Rebind(sqlx.DOLLAR, "DELETE FROM a")); db.Exec(db.Rebind("DELETE FROM b")) }
    func c(db *sqlx.DB) { query, values, _ := db.BindNamed("DELETE FROM c", nil); db.Exec(query, values...) }
    func d() { stdlib.OpenDBFromPool(nil).Exec("INSERT INTO d VALUES ($1)", "DELETE FROM value") }
    func decoy(db *sqlx.DB) { db.Exec(text.Rebind(1, "DELETE FROM e")) }
    `;
  expect(await relationsOf("writes", files)).toEqual([
    "db.go#a writes a",
    "db.go#a writes b",
    "db.go#c writes c",
    "db.go#d writes d",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
});

test.each([
  ["github.com/jackc/pgx/v5", "ConnectWithOptions", "PostgreSQL"],
  ["github.com/rabbitmq/amqp091-go", "DialTLS_ExternalAuth", "RabbitMQ"],
  ["github.com/redis/go-redis/v9", "NewFailoverClusterClient", "Redis"],
])("%s connects by %s", async (path, call, product) => {
  const using = (from) => `
    === db.go
    package shop
    import client "${from}"
    func open() { client.${call}() }
    `;
  expect(await entitiesOf("datastore", using(path))).toEqual([product]);
  expect(await entitiesOf("datastore", using("example.com/client"))).toEqual([]);
});
