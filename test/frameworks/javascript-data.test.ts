import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { describeRelations, entitiesOf } from "../support/services.ts";

/** Tables, then who reads and writes them, each list sorted. */
async function dataOf(files) {
  const graph = await graphOf(files);
  const tables = graph.entities.filter(({ kind }) => kind === "table").map(({ name }) => name);
  return [...tables.sort(), ...describeRelations(graph, "reads writes").sort()];
}

const PRISMA = `
    === prisma/schema.prisma
    datasource db {
      provider = "postgresql"
    }
    model User {
      id    Int @id
      posts BlogPost[]
      @@map("users")
    }
    // model Gone {
    model BlogPost {
      id Int @id
    }`;

test("Prisma: the schema names the tables, and the client reaches them", async () => {
  const files = `${PRISMA}
    === db.ts
    import { PrismaClient } from "@prisma/client";
    const prisma = (globalThis as any).prisma ?? new PrismaClient();
    class Db extends PrismaClient {}
    export const list = () => prisma.user.findMany({ include: { posts: true } });
    export const add = (db: Db) => db.$transaction(async (tx) => tx.blogPost.create({}));
    export const join = () => prisma.user.create({ data: { posts: { create: [{}] } } });
    export const link = () => prisma.user.update({ data: { posts: { connect: {} } } });
    export const raw = (id) => prisma.$executeRaw\`DELETE FROM users WHERE id = \${id}\`;
    export const lookalike = (api) => api.user.findMany();
    `;
  expect(await dataOf(files)).toEqual([
    "BlogPost",
    "users",
    "db.ts#add writes BlogPost",
    "db.ts#join writes BlogPost",
    "db.ts#join writes users",
    "db.ts#link writes users",
    "db.ts#list reads BlogPost",
    "db.ts#list reads users",
    "db.ts#raw writes users",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
});

test("Prisma: a client that is generated into the project, and not committed", async () => {
  expect(
    await dataOf(`${PRISMA}
    generator client {
      provider = "prisma-client"
      output   = "../src/made/db"
    }
    === src/db.ts
    import { PrismaClient } from "./made/db/client";
    import { PrismaClient as Other } from "./missing";
    export const list = () => new PrismaClient().user.count();
    export const lookalike = () => new Other().user.count();
    `),
  ).toEqual(["BlogPost", "users", "src/db.ts#list reads users"]);
});

test("TypeORM: repositories, managers, builders and active records", async () => {
  expect(
    await dataOf(`
    === db.ts
    import { BaseEntity, DataSource, Entity, JoinTable, ManyToMany, Repository } from "typeorm";
    import { Entity as Other } from "game-engine";
    @Entity({ name: "people" }) export class User { @ManyToMany(() => Order) @JoinTable() likedOrders: Order[]; }
    @Entity("orders") export class Order extends BaseEntity {}
    @Entity() export class OrderLine {}
    @Entity("log", { schema: "audit" }) export class Log {}
    @Other() export class Monster {}
    const source = new DataSource({ type: "mysql" });
    export class Users {
      constructor(private readonly users: Repository<User>) {}
      list() { return this.users.createQueryBuilder("u").where("1").getMany(); }
      async pick() { return (await this.users.find()).find(Boolean); }
    }
    class Custom extends Repository<User> { drop() { return this.delete(1); } }
    export const active = () => Order.findOneBy({});
    export const saved = () => new Order().save();
    export const managed = () => source.transaction((manager) => manager.save(new User()));
    export const given = () => source.getRepository(Order).count();
    export const built = () => source.createQueryBuilder().delete().from(Order).execute();
    `),
  ).toEqual([
    "audit.log",
    "order_line",
    "orders",
    "people",
    "people_liked_orders_orders",
    "db.ts#Custom.drop writes people",
    "db.ts#Users.list reads people",
    "db.ts#Users.pick reads people",
    "db.ts#active reads orders",
    "db.ts#built writes orders",
    "db.ts#given reads orders",
    "db.ts#managed writes people",
    "db.ts#saved writes orders",
  ]);
});

test("Drizzle: tables by constant, schema and creator", async () => {
  expect(
    await dataOf(`
    === db.ts
    import { drizzle } from "drizzle-orm/node-postgres";
    import { pgSchema, pgTable, pgTableCreator } from "drizzle-orm/pg-core";
    export const users = pgTable("people", {});
    export const logs = pgSchema("audit").table("logs", {});
    const create = pgTableCreator((name) => \`shop_\${name}\`);
    export const posts = create("post", {});
    const db = drizzle("");
    export const list = () => db.select().from(users).leftJoin(posts, on);
    export const first = () => db.query.users.findFirst();
    export const add = () => db.transaction((tx) => tx.insert(logs).values({}));
    export const lookalike = () => Array.from(users) && new Set().delete(users);
    `),
  ).toEqual([
    "audit.logs",
    "people",
    "shop_post",
    "db.ts#add writes audit.logs",
    "db.ts#first reads people",
    "db.ts#list reads people",
    "db.ts#list reads shop_post",
  ]);
});

test("Mongoose: collections of models, and not of the schemas inside them", async () => {
  expect(
    await dataOf(`
    === db.ts
    import mongoose, { type HydratedDocument, Model } from "mongoose";
    import { InjectModel, MongooseModule, Schema, SchemaFactory } from "@nestjs/mongoose";
    const Story = mongoose.models.Story || mongoose.model("Story", new mongoose.Schema({}));
    const Log = mongoose.model("Log", new mongoose.Schema({}, { collection: "audit" }));
    export const list = () => Story.find().sort();
    export const add = () => new Log({}).save();
    export const edit = async () => (await mongoose.model("Log").findById(1)).save();
    @Schema() class Address {}
    @Schema({ collection: "felines" }) class Cat {}
    MongooseModule.forFeature([{ name: Cat.name, schema: SchemaFactory.createForClass(Cat) }]);
    export class Cats {
      constructor(@InjectModel(Cat.name) private cats: Model<HydratedDocument<Cat>>) {}
      add() { return this.cats.create({}); }
      make() { return new this.cats({}).save(); }
    }
    export const lookalike = (tf) => tf.model("Net", {}).find();
    `),
  ).toEqual([
    "audit",
    "felines",
    "stories",
    "db.ts#Cats.add writes felines",
    "db.ts#Cats.make writes felines",
    "db.ts#add writes audit",
    "db.ts#edit reads audit",
    "db.ts#edit writes audit",
    "db.ts#list reads stories (conventional-name)",
  ]);
});

test("Mongoose has plurals of its own", async () => {
  const models = ["Status", "OrderStatus", "UserData", "Settings", "Address", "Person", "Log2", "Index"];
  const source = models.map((name) => `require("mongoose").model("${name}", {});`).join("");
  expect((await dataOf({ "db.js": source })).join(" ")).toBe(
    "addresses indexes log2 orderstatuses people settings status userdatas",
  );
});

test("SQL counts where a known driver is given it", async () => {
  const found = await dataOf(`
    === db.js
    import { Pool } from "pg";
    import mysql from "mysql2/promise";
    import Database from "better-sqlite3";
    import sqlite3 from "sqlite3";
    import postgres from "postgres";
    const pool = new Pool(), sql = postgres();
    const query = (text, values) => pool.query(text, values);
    export const a = () => query("SELECT * FROM a");
    export const b = async () => (await pool.connect()).query({ text: "DELETE FROM b" });
    export const c = async () => (await mysql.createConnection({})).execute("UPDATE c SET x = 1");
    export const d = () => new Database("").prepare("SELECT 1 FROM d").get("select one from values");
    export const e = () => new (sqlite3.verbose().Database)("").all("SELECT 1 FROM e");
    export const f = (id) => sql\`select * from f where id = \${id}\`;
    export const g = () => require("pg-promise")()("").tx((t) => t.none("DELETE FROM g"));
    export const h = async () => (await require("mssql").connect({})).request().input("a", 1).query("SELECT 1 FROM h");
    export const i = () => mysql.createPool({}).getConnection((error, link) => link.query("SELECT 1 FROM i"));
    export const other = () => require("lodash").any("select one from choices");
    export const lookalike = (search) => search.query("select one from choices");
    `);
  expect(found.filter((line) => line.includes("#"))).toEqual([
    "db.js#a reads a",
    "db.js#b writes b",
    "db.js#c writes c",
    "db.js#d reads d",
    "db.js#e reads e",
    "db.js#f reads f",
    "db.js#g writes g",
    "db.js#h reads h",
    "db.js#i reads i",
  ]);
});

test("Knex: a builder reads its table unless it goes on to write", async () => {
  expect(
    await dataOf(`
    === db.js
    const db = require("knex")({ client: "pg" });
    exports.list = () => db("users as u").join("roles", "a", "b").select();
    exports.drop = () => db("users").where({}).del();
    exports.add = () => db.insert({}).into("roles");
    exports.raw = () => db.raw("SELECT 1 FROM users");
    exports.alter = () => db.schema.table("old", () => {});
    `),
  ).toEqual([
    "roles",
    "users",
    "db.js#add writes roles",
    "db.js#drop writes users",
    "db.js#list reads roles",
    "db.js#list reads users",
    "db.js#raw reads users",
  ]);
});
