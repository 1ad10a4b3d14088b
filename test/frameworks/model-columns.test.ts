import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { columnsOf } from "../support/tables.ts";

test("SQLAlchemy and SQLModel: columns with their mixins, and no relationship", async () => {
  const files = `
    === models.py
    from sqlalchemy import Column, ForeignKey, Integer, String, Table
    from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
    from sqlmodel import Field, Relationship, SQLModel
    class Base(DeclarativeBase):
        id: Mapped[int] = mapped_column(primary_key=True)
    class Shop(Base):
        __tablename__ = "shops"
        name = Column("title", String(30), nullable=False, default="hush")
        motto: Mapped[str | None]
        items: Mapped[list["Item"]] = relationship()
    links = Table("links", Base.metadata, Column("shop_id", ForeignKey("shops.id"), primary_key=True))
    class Item(SQLModel, table=True):
        shop_id: int | None = Field(default=None, foreign_key="shops.id")
        shop: Shop = Relationship()
    `;
  expect(await columnsOf(files)).toEqual({
    shops: "title String(30), motto str?, id int key",
    links: "shop_id key -> shops",
    item: "shop_id int? -> shops",
  });
  const { entities } = await graphOf(files);
  expect(entities.find(({ name }) => name === "shops").columns[0]).toMatchObject({
    fields: ["models.py#Shop.name"],
    line: 8,
  });
  expect(JSON.stringify(entities)).not.toContain("hush");
});

test("Django: keys by class, by name and to the model of users", async () => {
  expect(
    await columnsOf(`
    === settings.py
    AUTH_USER_MODEL = "shop.Buyer"
    === shop/models.py
    from django.conf import settings
    from django.db import models
    class Buyer(models.Model):
        code = models.CharField(max_length=8, primary_key=True, db_column="ref")
        friends = models.ManyToManyField("self")
        objects = models.Manager()
    class Order(models.Model):
        buyer = models.ForeignKey(settings.AUTH_USER_MODEL, null=True)
    `),
  ).toEqual({
    shop_buyer: "ref CharField(8) key",
    shop_buyer_friends: "id key, from_buyer_id -> shop_buyer, to_buyer_id -> shop_buyer",
    shop_order: "~id key, buyer_id ForeignKey? -> shop_buyer",
  });
});

test("Prisma, TypeORM, Drizzle, Mongoose and Knex", async () => {
  expect(
    await columnsOf(`
    === schema.prisma
    model Shop {
      id    Int    @id // @map("no")
      items Item[]
    }
    model Item {
      shopId Int?   @map("shop_id")
      name   String @default("hush")
      shop   Shop?  @relation(fields: [shopId], references: [id])
      @@id([name])
    }
    === migrations/1_start.js
    exports.up = (knex) => knex.schema.createTable("pens", (table) => {
      table.increments();
      table.integer("cat_id").notNullable().references("id").inTable("cats");
      table.text("old");
    });
    exports.down = (knex) => knex.schema.dropTable("pens");
    === migrations/2_next.js
    export async function up(knex) { await knex.schema.alterTable("pens", (table) => table.dropColumn("old")); }
    === app.ts
    import "knex";
    import { Column, Entity, ManyToOne, OneToMany, PrimaryGeneratedColumn } from "typeorm";
    import { integer, pgTable, text } from "drizzle-orm/pg-core";
    import { model, Schema } from "mongoose";
    @Entity("cats") class Cat {
      @PrimaryGeneratedColumn("uuid") id: string;
      @Column("text", { name: "nick", nullable: true }) name: string;
      @ManyToOne(() => Cat) mother: Cat;
      @OneToMany(() => Cat) kittens: Cat[];
    }
    const teams = pgTable("teams", { id: integer("id").primaryKey() });
    const players = pgTable("players", { name: text().notNull(), team: integer("team_id").references(() => teams.id) });
    model("Owl", new Schema({ name: { type: String, required: true }, mates: [{ type: Schema.Types.ObjectId, ref: "Owl" }] }), "owls");
    `),
  ).toEqual({
    Shop: "id Int key",
    Item: "shop_id Int? -> Shop, name String key",
    pens: "id increments key, cat_id integer -> cats",
    cats: "~id string key, nick text?, ~motherId ? -> cats",
    teams: "id integer key",
    players: "~name text, team_id integer? -> teams",
    owls: "_id key, name String, mates ObjectId[]? -> owls",
  });
});

test("JPA: a schema decides which columns there are, and the entity adds its keys", async () => {
  const entities = `
    === Shop.java
    import jakarta.persistence.*;
    import java.util.Set;
    @MappedSuperclass class Base { @Id Long id; }
    @Entity @Table(name = "shops") class Shop extends Base {
      static final int MOST = 3;
      @Column(name = "title", nullable = false) String name;
      String openedOn;
      @Transient String cache;
      @ManyToOne Shop parent;
      @ManyToMany @JoinTable(name = "rivals", joinColumns = @JoinColumn(name = "a"), inverseJoinColumns = @JoinColumn(name = "b")) Set<Shop> rivals;
    }
    `;
  expect(await columnsOf(entities)).toEqual({
    shops: "~id Long key, title String, ~openedOn String?, ~parent_id ? -> shops",
    rivals: "a -> shops, b -> shops",
  });
  const schema = "=== schema.sql\n    CREATE TABLE shops (id int PRIMARY KEY, title text, parent_id int);\n";
  expect((await columnsOf(entities + schema)).shops).toBe("id int key, title text?, parent_id int? -> shops");
});

test("EF Core: properties, or else the snapshot of the migrations", async () => {
  const model = `
    === App.cs
    using Microsoft.EntityFrameworkCore;
    class Shop { public int Id { get; set; } public string? Name { get; set; } public int Size => 1; }
    class Item { public int Id { get; set; } public int ShopId { get; set; } public Shop Shop { get; set; } }
    class Mall : DbContext { public DbSet<Shop> Shops { get; set; } public DbSet<Item> Items { get; set; } }
    `;
  expect(await columnsOf(model)).toEqual({
    Shops: "~Id int key, ~Name string?",
    Items: "~Id int key, ~ShopId int -> Shops",
  });
  const snapshot = `=== Migrations/MallModelSnapshot.cs
    using Microsoft.EntityFrameworkCore;
    using Microsoft.EntityFrameworkCore.Infrastructure;
    partial class MallModelSnapshot : ModelSnapshot {
      protected override void BuildModel(ModelBuilder modelBuilder) {
        modelBuilder.Entity("Shop", b => {
          b.Property<int>("Id").HasColumnType("integer");
          b.HasKey("Id");
          b.ToTable("stores");
        });
        modelBuilder.Entity("Shop", b => {
          b.OwnsOne("Address", "Place", c => {
            c.Property<int>("ShopId");
            c.Property<string>("City").IsRequired().HasColumnType("text");
            c.HasKey("ShopId");
            c.ToTable("stores");
          });
        });
      }
    }
    `;
  expect(await columnsOf(model + snapshot)).toEqual({
    stores: "Id integer key, Place_City text",
    Items: "~Id int key, ~ShopId int -> stores",
  });
});

test("Doctrine's columns, and the keys that Eloquent's and Active Record's associations imply", async () => {
  expect(
    await columnsOf(`
    === app.php
    <?php
    use Doctrine\\ORM\\Mapping as ORM;
    use Illuminate\\Database\\Eloquent\\Model;
    #[ORM\\Entity] class Shop {
      #[ORM\\Id, ORM\\Column(type: "integer")] private $id;
      #[ORM\\ManyToOne] #[ORM\\JoinColumn(name: "boss", nullable: false)] private Shop $parent;
      private $cache;
    }
    class Cat extends Model { function mother() { return $this->belongsTo(Cat::class); } }
    === app.rb
    class Fox < ActiveRecord::Base
      belongs_to :sire, class_name: "Fox"
      has_many :foxes
    end
    `),
  ).toEqual({ Shop: "~id integer key, boss -> Shop", cats: "~mother_id -> cats", foxes: "~sire_id -> foxes" });
});

test("GORM: fields and their tags, and the keys of associations on either side", async () => {
  expect(
    await columnsOf(`
    === go.mod
    module zoo
    === zoo.go
    package zoo
    import "gorm.io/gorm"
    type Pen struct {
      Code string \`gorm:"primaryKey;column:ref;default:hush"\`
      Cats []Cat
      Note string \`gorm:"-"\`
      cache int
    }
    type Cat struct {
      ID uint
      PenID string \`gorm:"not null"\`
      Pens []Pen \`gorm:"many2many:visits"\`
    }
    func Open(db *gorm.DB) { db.AutoMigrate(&Pen{}, &Cat{}) }
    `),
  ).toEqual({
    pens: "ref string key",
    cats: "~id uint key, ~pen_id string -> pens",
    visits: "~cat_id -> cats, ~pen_id -> pens",
  });
});

test("a name that a base computes is spelt as a foreign key spells it, and is otherwise unknown", async () => {
  const models = (key) => `
    === models.py
    from sqlalchemy import Column, ForeignKey
    from sqlalchemy.orm import DeclarativeBase, declared_attr
    class Base(DeclarativeBase):
        @declared_attr
        def __tablename__(cls):
            return spell(cls.__name__)
    class CaseType(Base): pass
    class CaseNote(Base):
        type_id = Column(${key})
    `;
  expect(await columnsOf(models('ForeignKey("case_type.id")'))).toEqual({
    case_type: "",
    case_note: "type_id ? -> case_type",
  });
  expect(await columnsOf(models(""))).toEqual({});
});
