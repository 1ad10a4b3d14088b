import { expect, test } from "vitest";
import { sortedRelationsOf } from "../support/services.ts";
import { looseQueriesOf, touchesOf } from "../support/tables.ts";

const SQLALCHEMY = `
    === models.py
    from sqlalchemy.orm import DeclarativeBase
    class Base(DeclarativeBase): pass
    class Cat(Base):
        __tablename__ = "cats"
    class Dog(Base):
        __tablename__ = "dogs"`;

test("Python: a model is followed from a constructor, a class attribute, a type argument and a parameter", async () => {
  const files = `${SQLALCHEMY}
    === stores.py
    from typing import Generic, TypeVar
    from sqlalchemy import select
    from sqlalchemy.orm import Session
    from models import Base, Cat, Dog
    M = TypeVar("M", bound=Base)
    class Store(Generic[M]):
        def __init__(self, model: type[M]):
            self.model = model
        def rows(self):
            return select(self.model)
        def page(self):
            return self.rows()
    class CatStore(Store):
        def __init__(self):
            super().__init__(Cat)
    class Shelf:
        model = None
        def put(self, session: Session):
            session.add(self.model())
    class CatShelf(Shelf):
        model = Cat
    class DogShelf(Shelf):
        model = Dog
    class Wrapper:
        def __init__(self, store: Store):
            self.store = store
        def list(self):
            return self.store.page()
    def save(session: Session, row):
        session.add(row)
    === views.py
    from models import Cat, Dog
    from stores import *
    def handed(): Store(Dog).page()
    def inherited(store: CatStore): store.page()
    def typed(store: Store[Dog]): store.page()
    def wrapped(): Wrapper(CatStore()).list()
    def attribute(session): DogShelf().put(session)
    def cat(session): save(session, Cat())
    def dog(session): save(session, Dog())
    def unknown(name): Store(globals()[name]).page()
    def lookalike(): {"a": Cat}.get("a")
    `;
  expect(await touchesOf(files)).toEqual([
    "attribute writes dogs",
    "cat writes cats",
    "dog writes dogs",
    "handed reads dogs",
    "inherited reads cats",
    "typed reads dogs",
    "wrapped reads cats",
  ]);
  expect(await looseQueriesOf(files)).toEqual(["views.py#unknown untraced select({})"]);
  expect(await sortedRelationsOf("reads", files)).toEqual(
    expect.arrayContaining(["views.py#handed reads dogs", "views.py#typed reads dogs (possible-link)"]),
  );
});

test("Django: a view's base reads the model of each subclass, and a table's name may be handed in too", async () => {
  expect(
    await touchesOf(`
    === zoo/models.py
    from django.db import models
    class Cat(models.Model): pass
    class Dog(models.Model): pass
    === zoo/views.py
    import sqlite3
    from django.views import View
    from zoo.models import Cat, Dog
    class Listing(View):
        def get(self, request):
            return self.model.objects.all()
    class Cats(Listing):
        model = Cat
    class Dogs(Listing):
        model = Dog
    class Raw:
        def __init__(self, table):
            self.table = table
        def clear(self):
            sqlite3.connect("x").execute(f"DELETE FROM {self.table}")
    def logs(): Raw("logs").clear()
    def jobs(): Raw("jobs").clear()
    `),
  ).toEqual(["Cats reads zoo_cat", "Dogs reads zoo_dog", "jobs writes jobs", "logs writes logs"]);
});

test("TypeScript: TypeORM's repositories, Mongoose's models and Prisma's delegates", async () => {
  expect(
    await touchesOf(`
    === schema.prisma
    model Fox {
      id Int @id
    }
    model Hen {
      id Int @id
    }
    === app.ts
    import { Entity, Repository } from "typeorm";
    import { Model, model, Schema } from "mongoose";
    import { PrismaClient } from "@prisma/client";
    @Entity("cats") class Cat {}
    @Entity("dogs") class Dog {}
    abstract class Crud<T> {
      constructor(protected repository: Repository<T>) {}
      list() { return this.repository.find(); }
    }
    class Cats extends Crud<Cat> {}
    class Dogs extends Crud<Dog> {}
    export const cats = (service: Cats) => service.list();
    export const dogs = (service: Dogs) => service.list();

    class Documents<T> {
      constructor(private model: Model<T>) {}
      add() { return this.model.create({}); }
    }
    const Owl = model("Owl", new Schema({}), "owls");
    const Bat = model("Bat", new Schema({}), "bats");
    export const owl = () => new Documents(Owl).add();
    export const bat = () => new Documents(Bat).add();

    const prisma = new PrismaClient();
    class Delegating {
      constructor(private delegate: any) {}
      all() { return this.delegate.findMany(); }
    }
    export const foxes = () => new Delegating(prisma.fox).all();
    export const hens = () => new Delegating(prisma.hen).all();
    `),
  ).toEqual([
    "bat writes bats",
    "cats reads cats",
    "dogs reads dogs",
    "foxes reads Fox",
    "hens reads Hen",
    "owl writes owls",
  ]);
});

test("C#: a repository is called through its interface", async () => {
  expect(
    await touchesOf(`
    === App.cs
    using System.Linq;
    using Microsoft.EntityFrameworkCore;
    class Cat { public int Id { get; set; } }
    class Dog { public int Id { get; set; } }
    class Zoo : DbContext { public DbSet<Cat> Cats { get; set; } public DbSet<Dog> Dogs { get; set; } }
    interface IRepository<T> { object All(); void Add(T row); }
    class Repository<T> : IRepository<T> where T : class {
      private readonly Zoo zoo;
      private readonly DbSet<T> set;
      public object All() => zoo.Set<T>().ToList();
      public void Add(T row) { set.Add(row); }
    }
    interface IQueries<T> { IQueryable<T> Query(); }
    class Reports { void Count(IQueries<Dog> dogs) { dogs.Query().Count(); } }
    interface IDogs : IRepository<Dog> {}
    class Dogs : Repository<Dog>, IDogs {}
    class Pages {
      private readonly IRepository<Cat> cats;
      private readonly IDogs dogs;
      void List() { cats.All(); }
      void Adopt(Dog dog) { dogs.Add(dog); }
    }
    `),
  ).toEqual(["Pages.Adopt writes Dogs", "Pages.List reads Cats", "Reports.Count reads Dogs"]);
});

test("Java: a DAO is given its class, and a service its Spring Data repository", async () => {
  expect(
    await touchesOf(`
    === App.java
    import jakarta.persistence.*;
    import org.springframework.data.jpa.repository.JpaRepository;
    @Entity class Cat {}
    @Entity class Dog {}
    abstract class Dao<T> {
      private EntityManager manager;
      private final Class<T> type;
      Dao(Class<T> type) { this.type = type; }
      T find(long id) { return manager.find(type, id); }
      void add(T row) { manager.persist(row); }
    }
    class CatDao extends Dao<Cat> { CatDao() { super(Cat.class); } }
    class DogDao extends Dao<Dog> { DogDao() { super(Dog.class); } }
    interface Cats extends JpaRepository<Cat, Long> {}
    abstract class Crud<T> {
      JpaRepository<T, Long> repository;
      Object list() { return repository.findAll(); }
    }
    class DogService extends Crud<Dog> {}
    class Pages {
      void show(CatDao dao) { dao.find(1); }
      void adopt(DogDao dao, Dog dog) { dao.add(dog); }
      void dogs(DogService service) { service.list(); }
    }
    `),
  ).toEqual(["Pages.adopt writes dog", "Pages.dogs reads dog", "Pages.show reads cat"]);
});

test("Go: a type argument, and SQL that is built in pieces", async () => {
  expect(
    await touchesOf(`
    === go.mod
    module zoo
    === zoo.go
    package zoo
    import ("database/sql"; "strings"; "gorm.io/gorm")
    type Cat struct { gorm.Model }
    type Dog struct { gorm.Model }
    type Store[T any] struct { db *gorm.DB }
    func (s *Store[T]) All() { var rows []T; s.db.Find(&rows) }
    func Add[T any](db *gorm.DB, row *T) { db.Create(row) }
    func Cats(s *Store[Cat]) { s.All() }
    func Dogs(s *Store[Dog]) { s.All() }
    type Lister[T any] interface { All() }
    type Hens struct { gorm.Model }
    type HenStore struct { *Store[Hens] }
    func Through(store Lister[Dog]) { store.All() }
    func AddCat(db *gorm.DB) { Add(db, &Cat{}) }
    func AddDog(db *gorm.DB) { Add(db, &Dog{}) }
    func Joined(db *sql.DB, fields []string, where string) {
      query := "SELECT " + strings.Join(fields, ", ") + "FROM cats" + where
      if where == "" { query += " LIMIT 1" }
      db.Query(query)
    }
    func Built(db *sql.DB) {
      var text strings.Builder
      text.WriteString("UPDATE dogs ")
      text.WriteString("SET x = 1")
      db.Exec(text.String())
    }
    `),
  ).toEqual([
    "AddCat writes cats",
    "AddDog writes dogs",
    "Built writes dogs",
    "Cats reads cats",
    "Dogs reads dogs",
    "Joined reads cats",
    "Through reads dogs",
  ]);
});

test("PHP and Ruby: a repository keeps a model, or asks its subclass for one", async () => {
  expect(
    await touchesOf(`
    === app.php
    <?php
    use Illuminate\\Database\\Eloquent\\Model;
    class Cat extends Model {}
    class Dog extends Model {}
    abstract class Repository {
      protected $model;
      public function __construct(Model $model) { $this->model = $model; }
      public function all() { return $this->model->get(); }
    }
    class Cats extends Repository { public function __construct(Cat $cat) { parent::__construct($cat); } }
    class Dogs extends Repository { public function __construct(Dog $dog) { $this->model = $dog; } }
    function cats(Cats $cats) { $cats->all(); }
    function dogs(Dogs $dogs) { $dogs->all(); }
    === app.rb
    class Fox < ActiveRecord::Base; end
    class Hen < ActiveRecord::Base; end
    class Store
      def initialize(model)
        @model = model
      end
      def wipe
        @model.delete_all
      end
    end
    def foxes = Store.new(Fox).wipe
    def hens = Store.new(Hen).wipe
    `),
  ).toEqual(["cats reads cats", "dogs reads dogs", "foxes writes foxes", "hens writes hens"]);
});
