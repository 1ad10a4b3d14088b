import { expect, test } from "vitest";
import { entitiesOf, relationsOf } from "../support/services.ts";

test("SQLAlchemy: models, and the rows that sessions and statements are given", async () => {
  const files = `
    === models.py
    import sqlalchemy as sa
    from sqlalchemy.orm import declarative_base, relationship, sessionmaker
    Base = declarative_base()
    Local = sessionmaker(sa.create_engine("postgresql+psycopg://db/shop"))
    audit = sa.Table("audit", Base.metadata, schema="log")
    class User(Base):
        __tablename__ = "users"
        name = sa.Column(sa.String)
        cart = relationship("Cart")
    class Decoy:
        __tablename__ = "decoys"
    def get_db(): yield Local()
    === work.py
    from fastapi import Depends
    from sqlalchemy import select, text, update
    from models import Local, User, audit, get_db
    def names(): return select(User.name)
    def add(db=Depends(get_db)): db.add(User())
    def purge(): Local().query(User).filter().delete()
    def rename(): return update(User)
    def note(): return audit.insert()
    def raw(): return text("SELECT * FROM totals")
    def decoy(seen=Depends(set)):
        seen.add(User())
        User().as_dict().update(a=1)
        Local().delete(User().cart)
    `;
  expect(await entitiesOf("table", files)).toEqual(["log.audit", "totals", "users"]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
  expect(await relationsOf("reads writes", files)).toEqual([
    "work.py#names reads users",
    "work.py#add writes users",
    "work.py#purge reads users",
    "work.py#purge writes users",
    "work.py#rename writes users",
    "work.py#note writes log.audit",
    "work.py#raw reads totals",
  ]);
});

test("Flask-SQLAlchemy and SQLModel name tables by convention, and Alembic's dropped ones are gone", async () => {
  const files = `
    === app.py
    from flask_sqlalchemy import SQLAlchemy
    from sqlmodel import SQLModel
    db = SQLAlchemy()
    class Stamped(db.Model):
        __abstract__ = True
    class OrderLine(Stamped): ...
    class HeroBase(SQLModel): ...
    class Hero(HeroBase, table=True): ...
    def lines(): return OrderLine.query.filter_by(id=1).all()
    === versions/a.py
    from alembic import op
    def upgrade():
        op.create_table("kept")
        op.create_table("gone")
        op.drop_table("gone")
    def downgrade():
        op.create_table("earlier")
        op.drop_table("kept")
    `;
  expect(await entitiesOf("table", files)).toEqual([
    "hero (conventional-name)",
    "kept",
    "order_line (conventional-name)",
  ]);
  expect(await entitiesOf("schema", files)).toEqual(["HeroBase"]);
  expect(await relationsOf("reads writes", files)).toEqual(["app.py#lines reads order_line (conventional-name)"]);
});

test("Django: models, managers and cursors", async () => {
  const files = `
    === shop/apps.py
    from django.apps import AppConfig
    class Config(AppConfig):
        label = "store"
    === shop/models.py
    from django.db import connection, models
    from django.shortcuts import get_object_or_404
    class Base(models.Model):
        class Meta:
            abstract = True
    class Tag(Base): ...
    class Live(models.Manager): ...
    class Order(Base):
        live = Live()
        tag = models.ForeignKey(Tag)
        class Meta:
            db_table = "orders"
        def save(self): super().save()
        def decoy(self): self.tag.save()
    class Late(Order):
        class Meta:
            proxy = True
    def late(): return Late.live.filter()
    def drop(): get_object_or_404(Order).delete()
    def related(): Order.objects.get().tag.delete()
    def summary(): Order.objects.first().as_dict().update(a=1)
    def add(): Tag().save()
    def raw():
        with connection.cursor() as cursor: cursor.execute("DELETE FROM logs")
    `;
  expect(await entitiesOf("table", files)).toEqual(["logs", "orders", "store_tag (conventional-name)"]);
  expect(await relationsOf("reads writes", files)).toEqual([
    "shop/models.py#Order.save writes orders",
    "shop/models.py#late reads orders",
    "shop/models.py#drop reads orders",
    "shop/models.py#drop writes orders",
    "shop/models.py#related reads orders",
    "shop/models.py#summary reads orders",
    "shop/models.py#add writes store_tag (conventional-name)",
    "shop/models.py#raw writes logs",
  ]);
});

test("SQL counts where a driver is given it", async () => {
  const files = String.raw`
    === db.py
    import asyncpg, psycopg2, pymysql, sqlite3, shell
    from flask import g
    def get_db():
        g.db = sqlite3.connect("x")
        return g.db
    def a(): get_db().execute("SELECT *\nFROM\ta")
    def b():
        with psycopg2.connect() as db, db.cursor() as cursor: cursor.execute("UPDATE {} SET x = %s".format("b"))
    async def c():
        pool = await asyncpg.create_pool()
        async with pool.acquire() as db: await db.fetchrow("SELECT 1 " "FROM c")
    def d(): pymysql.connect().cursor().executemany("INSERT INTO d VALUES (%s)")
    def decoy():
        shell.execute("SELECT * FROM e")
        g.other.execute("SELECT * FROM f")
    `;
  expect(await relationsOf("reads writes", files)).toEqual([
    "db.py#a reads a",
    "db.py#b writes b",
    "db.py#c reads c",
    "db.py#d writes d",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["MySQL", "PostgreSQL", "SQLite"]);
});

test("Django: a model takes its `Meta` and its join tables from abstract bases alone", async () => {
  expect(
    await entitiesOf(
      "table",
      `
    === shop/models.py
    from django.db import models
    class Tagged(models.Model):
        tags = models.ManyToManyField("Tag")
        class Meta:
            abstract = True
    class Item(Tagged): ...
    class Book(Item): ...
    class Bare(Tagged):
        tags = None
    class Legacy(models.Model):
        class Meta:
            abstract = True
            db_table = "old"
    class Stock(Legacy): ...
    class Spare(Stock): ...
    `,
    ),
  ).toEqual([
    "old",
    "shop_bare (conventional-name)",
    "shop_book (conventional-name)",
    "shop_item (conventional-name)",
    "shop_item_tags (conventional-name)",
    "shop_spare (conventional-name)",
  ]);
});

test("Django: updating a query writes, and updating a dict that it gave doesn't", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `
    === shop/models.py
    from django.db import models
    class Order(models.Model):
        class Meta:
            db_table = "orders"
    def close(): Order.objects.alias().update(open=False)
    def reload(order: Order): order.refresh_from_db()
    def totals(): Order.objects.aggregate().update(extra=1)
    def row(): Order.objects.values().first().update(extra=1)
    def decoy(order: Order): order.customer.refresh_from_db()
    `,
    ),
  ).toEqual([
    "shop/models.py#close reads orders",
    "shop/models.py#close writes orders",
    "shop/models.py#reload reads orders",
    "shop/models.py#totals reads orders",
    "shop/models.py#row reads orders",
  ]);
});

test("PostgreSQL's drivers: qualified names and bulk copies", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `
    === db.py
    import asyncpg, psycopg, shutil
    from psycopg import sql
    def a(db: psycopg.Cursor): db.execute(sql.SQL("SELECT * FROM {}").format(sql.Identifier("log", "a")))
    def b(db: psycopg.Cursor): db.copy("COPY (SELECT * FROM b) TO STDOUT")
    def c(db: asyncpg.Connection): db.copy_records_to_table("c", records=[], schema_name="log")
    def d(db: asyncpg.Connection): db.copy_from_table("d", output="d.csv")
    def e(db: asyncpg.Connection): db.executemany(command="DELETE FROM e", args=[])
    def decoy(sheet):
        sheet.copy_to_table("f")
        shutil.copy("SELECT * FROM g")
    `,
    ),
  ).toEqual(["db.py#a reads log.a", "db.py#b reads b", "db.py#c writes log.c", "db.py#d reads d", "db.py#e writes e"]);
});

test.each([
  ["pymongo", ["MongoDB"]],
  ["mongomock", []],
])("a MongoClient from %s", async (from, stores) => {
  const files = { "db.py": `import pymongo\nfrom ${from} import MongoClient\nclient = MongoClient()\n` };
  expect(await entitiesOf("datastore", files)).toEqual(stores);
});
