import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { columnsOf, looseQueriesOf, touchesOf } from "../support/tables.ts";

test("Sequelize: models of each form, migrations, associations, and models that are gathered at run time", async () => {
  const files = `
    === models/owner.js
    module.exports = (sequelize, DataTypes) =>
      sequelize.define("PetOwner", { fullName: { type: DataTypes.STRING(40), allowNull: false }, age: DataTypes.VIRTUAL }, { underscored: true, timestamps: false });
    === models/index.js
    const db = {};
    for (const model of models) db[model.name] = model;
    module.exports = db;
    === pet.ts
    import { DataTypes, Model } from "sequelize";
    import { Column, ForeignKey, Model as Typed, Table } from "sequelize-typescript";
    import db from "./models";
    export class Pet extends Model {}
    Pet.init({ name: DataTypes.TEXT }, { tableName: "pets", timestamps: false });
    Pet.belongsTo(db.PetOwner, { foreignKey: "owner" });
    @Table({ tableName: "toys", timestamps: false }) class Toy extends Typed {
      @ForeignKey(() => Pet) @Column petId: number;
    }
    export const list = () => Pet.findAll({ include: [{ model: db.PetOwner }, Toy] });
    export async function rename() { const pet = await Pet.findByPk(1); await pet.save(); }
    export const adopt = () => db.PetOwner.create({});
    export const any = (name) => db[name].findByPk(1);
    export const lookalike = (pet, customElements) => [pet.create(), customElements.define("Pet", {})];
    === migrations/1-logs.js
    module.exports = {
      async up(queryInterface, Sequelize) {
        await queryInterface.createTable("logs", { old: Sequelize.TEXT, pet: { type: Sequelize.INTEGER, references: { model: "pets" } } });
        await queryInterface.removeColumn("logs", "old");
      },
      down: (queryInterface) => queryInterface.dropTable("logs"),
    };
    `;
  expect(await columnsOf(files)).toEqual({
    pet_owners: "~id key, full_name STRING(40)",
    pets: "~id key, name TEXT?, owner -> pet_owners",
    toys: "~id key, petId number? -> pets",
    logs: "pet INTEGER? -> pets",
  });
  expect(await touchesOf(files)).toEqual([
    "adopt writes pet_owners",
    "list reads pet_owners",
    "list reads pets",
    "list reads toys",
    "rename reads pets",
    "rename writes pets",
  ]);
  expect(await looseQueriesOf(files)).toEqual(["pet.ts#any untraced findByPk({})"]);
});

test("ent: an edge's two sides decide which table has its key, and the generated client tells a query's table", async () => {
  const files = `
    === go.mod
    module zoo
    === ent/schema/all.go
    package schema
    import ("entgo.io/ent"; "entgo.io/ent/dialect/entsql"; "entgo.io/ent/schema"; "entgo.io/ent/schema/edge"; "entgo.io/ent/schema/field")
    type Keeper struct{ ent.Schema }
    func (Keeper) Annotations() []schema.Annotation { return []schema.Annotation{entsql.Annotation{Table: "staff"}} }
    func (Keeper) Fields() []ent.Field { return []ent.Field{field.String("name").Optional().Default("hush")} }
    func (Keeper) Edges() []ent.Edge { return []ent.Edge{edge.To("cats", Cat.Type), edge.To("friends", Keeper.Type)} }
    type Cat struct{ ent.Schema }
    func (Cat) Edges() []ent.Edge { return []ent.Edge{edge.From("keeper", Keeper.Type).Ref("cats").Unique()} }
    === ent/client.go
    package ent
    import "entgo.io/ent"
    type Hook = ent.Hook
    type Client struct{ Keeper *KeeperClient }
    type KeeperClient struct{}
    type KeeperQuery struct{}
    func (c *KeeperClient) Query() *KeeperQuery { return nil }
    func (c *KeeperClient) Get() { c.Query() }
    func (c *KeeperClient) Create() {}
    func (q *KeeperQuery) WithCats() {}
    === main.go
    package main
    import "zoo/ent"
    type CatClient struct{}
    func (CatClient) Create() {}
    func list(client *ent.Client) { client.Keeper.Query().WithCats() }
    func hire(client *ent.Client) { client.Keeper.Create() }
    func lookalike(client CatClient) { client.Create() }
    `;
  expect(await columnsOf(files)).toEqual({
    staff: "id key, name String?",
    cats: "id key, keeper_cats -> staff",
    keeper_friends: "keeper_id key -> staff, friend_id key -> staff",
  });
  expect(await touchesOf(files)).toEqual(["hire writes staff", "list reads cats", "list reads staff"]);
});

test("sqlc's queries are found where its code is not committed, and pgx's bulk copy names its table", async () => {
  expect(
    await touchesOf(`
    === go.mod
    module zoo
    === sqlc.yaml
    version: "2"
    === query.sql
    -- name: ListCats :many
    SELECT * FROM cats;
    -- name: DropCat :exec
    DELETE FROM cats WHERE id = $1;
    === main.go
    package main
    import ("github.com/jackc/pgx/v5"; "zoo/db")
    type Fake struct{}
    func (Fake) DropCat() {}
    func list(queries *db.Queries) { queries.ListCats(nil) }
    func lookalike(fake Fake) { fake.DropCat() }
    func load(conn *pgx.Conn) { conn.CopyFrom(nil, []string{"zoo", "dogs"}, nil, nil) }
    `),
  ).toEqual(["list reads cats", "load writes zoo.dogs"]);
});

test("Diesel: the macros give tables, and a query that is only a write's target reads nothing", async () => {
  const files = `
    === Cargo.toml
    [package]
    name = "zoo"
    [dependencies]
    diesel = "2"
    === src/schema.rs
    diesel::table! { pens { id -> Int4, } }
    diesel::table! {
        cats (tag) {
            tag -> Text,
            #[sql_name = "type"]
            type_ -> Nullable<Text>, // old -> Text,
            pen_id -> Int4,
        }
    }
    diesel::joinable!(cats -> pens (pen_id));
    === src/main.rs
    mod schema;
    use diesel::prelude::*;
    use crate::schema::{cats, pens};
    #[derive(Queryable)]
    #[diesel(table_name = cats)]
    struct Cat { tag: String }
    fn list(conn: &mut PgConnection) { cats::table.inner_join(pens::table).load::<Cat>(conn); }
    fn close(conn: &mut PgConnection) {
        use crate::schema::pens::dsl::*;
        diesel::delete(pens.filter(id.eq(1))).execute(conn);
    }
    fn feed(conn: &mut PgConnection, cat: &Cat) { diesel::update(cat).execute(conn); }
    fn lookalike(pens: Vec<i32>) { pens.first(); }
    fn other() { let cats = vec![1]; cats.first(); }
    `;
  expect(await columnsOf(files)).toEqual({
    pens: "id Int4 key",
    cats: "tag Text key, type Text?, pen_id Int4 -> pens",
  });
  expect(await touchesOf(files)).toEqual([
    "close writes pens",
    "feed writes cats",
    "list reads cats",
    "list reads pens",
  ]);
});

test("MyBatis: annotations, mappers with their fragments, and MyBatis-Plus", async () => {
  const files = `
    === src/main/java/zoo/Cats.java
    package zoo;
    import org.apache.ibatis.annotations.*;
    import com.baomidou.mybatisplus.annotation.TableName;
    import com.baomidou.mybatisplus.core.mapper.BaseMapper;
    interface Cats {
      @Update({"<script>UPDATE cats", "<set>name = #{name}</set></script>"}) void rename(String name);
      Object list();
      void unmapped();
    }
    @TableName("dogs") class Dog { Long id; }
    interface Dogs extends BaseMapper<Dog> {}
    class Pages { void show(Dogs dogs) { dogs.selectById(1); } }
    === src/main/resources/mapper/Cats.xml
    <mapper namespace="zoo.Cats">
      <sql id="source">cats c <if test="n > 1">JOIN pens p ON 1 &lt; 2</if></sql>
      <!-- <delete id="unmapped">DELETE FROM cats</delete> -->
      <select id="list">SELECT * FROM <include refid="source"/><where><![CDATA[ a < #{a} ]]></where> ORDER BY \${order}</select>
    </mapper>
    `;
  expect(await touchesOf(files)).toEqual([
    "Cats.list reads cats",
    "Cats.list reads pens",
    "Cats.rename writes cats",
    "Pages.show reads dogs",
  ]);
  const { warnings } = await graphOf(files.replace("</mapper>", ""));
  expect(warnings.map(({ file }) => file)).toEqual(["src/main/resources/mapper/Cats.xml"]);
});

test("psycopg2's copies and MySQLdb's query name tables, and SQL that cannot be read is an unmatched use", async () => {
  const files = `
    === app.py
    import psycopg2, MySQLdb
    def load(file): psycopg2.connect().cursor().copy_from(file, "cats")
    def dump(file): psycopg2.connect().cursor().copy_to(file, table="dogs")
    def expert(file): psycopg2.connect().cursor().copy_expert("COPY hens FROM STDIN", file)
    def ask(): MySQLdb.connect().query("SELECT 1 FROM owls")
    def anything(request): MySQLdb.connect().query(request.text)
    def lookalike(file, other): other.copy_from(file, "foxes")
    `;
  expect(await touchesOf(files)).toEqual([
    "ask reads owls",
    "dump reads dogs",
    "expert writes hens",
    "load writes cats",
  ]);
  expect(await looseQueriesOf(files)).toEqual(["app.py#anything untraced query({})"]);
});
