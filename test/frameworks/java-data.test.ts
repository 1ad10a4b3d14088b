import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { entitiesOf, sortedRelationsOf } from "../support/services.ts";

const MODELS = `
    === M.java
    import jakarta.persistence.*;
    @Entity @Table(name = "orders") class Order { @JoinTable(name = "order_tags") Object tags; }
    @Entity class RushOrder extends Order {}
    @Entity class LineItem {}
    @MappedSuperclass class Base {}
    === N.java
    import com.acme.Entity;
    @Entity class Lookalike {}`;

test("JPA entities have the table that they name, their root's, or the conventional one", async () => {
  expect(await entitiesOf("table", MODELS)).toEqual(["LineItem (conventional-name)", "order_tags", "orders"]);
  expect(
    await entitiesOf("table", `${MODELS}\n    === B.java\n    import org.springframework.boot.SpringApplication;`),
  ).toEqual(["line_item (conventional-name)", "order_tags", "orders"]);
});

test("an entity manager reads and writes by class, by object and by query", async () => {
  expect(
    await sortedRelationsOf(
      "reads writes",
      `${MODELS}
    === D.java
    import jakarta.persistence.EntityManager;
    class D {
      EntityManager em; java.util.List<Order> list;
      void find() { em.find(Order.class, 1); }
      void add(RushOrder order) { em.persist(order); }
      void query() { em.createQuery("select i from LineItem i join i.order o where o.note = 'from Order'"); }
      void purge() { em.createQuery("delete from Order o"); }
      void raw() { em.createNativeQuery("select * from audit"); }
      void lookalike(Order order) { list.remove(order); }
    }`,
    ),
  ).toEqual([
    "D.java#D.add writes orders",
    "D.java#D.find reads orders",
    "D.java#D.purge writes orders",
    "D.java#D.query reads LineItem (conventional-name)",
    "D.java#D.raw reads audit",
  ]);
});

test("a Spring Data repository's methods, and their callers, read and write its table", async () => {
  expect(
    await sortedRelationsOf(
      "reads writes",
      `${MODELS}
    === R.java
    import org.springframework.data.jpa.repository.*;
    interface Shared<T> extends JpaRepository<T, Long> {}
    interface Orders extends Shared<Order> {
      Order findByNote(String note);
      @Modifying @Query("update Order o set o.note = ''") void clear();
      @Query(value = "select * from archive", nativeQuery = true) Object old();
    }
    interface Fake { void save(Order order); }
    class S {
      Orders orders; Fake fake;
      void add(Order order) { orders.save(order); }
      void look() { orders.findByNote(""); }
      void lookalike(Order order) { fake.save(order); }
    }`,
    ),
  ).toEqual([
    "R.java#Orders.clear writes orders",
    "R.java#Orders.findByNote reads orders",
    "R.java#Orders.old reads archive",
    "R.java#S.add writes orders",
    "R.java#S.look reads orders",
  ]);
});

test("SQL is followed to JDBC through variables, builders and helpers, and environment variables are read by name", async () => {
  const files = `
    === D.java
    import java.sql.*;
    import org.springframework.jdbc.core.JdbcTemplate;
    class D {
      static final String TABLE = "users";
      JdbcTemplate jdbc; java.util.concurrent.Executor pool;
      void open() { DriverManager.getConnection("jdbc:postgresql://db/x", System.getenv("DB_USER"), System.getenv().get("DB_PASS")); }
      void prepared(Connection c) { String sql = "select * "; sql += "from " + TABLE; c.prepareStatement(sql); }
      void block() { jdbc.update("""
          insert into events
          values (?)"""); }
      void built() { jdbc.queryForList(new StringBuilder("select 1 ").append("from stock").toString()); }
      void viaHelper() { run("delete from carts"); }
      void run(String sql) { jdbc.execute(sql); }
      void lookalike() { pool.execute("select * from no"); System.getProperty("NO"); }
    }`;
  expect(await sortedRelationsOf("reads writes", files)).toEqual([
    "D.java#D.block writes events",
    "D.java#D.built reads stock",
    "D.java#D.open reads DB_PASS",
    "D.java#D.open reads DB_USER",
    "D.java#D.prepared reads users",
    "D.java#D.viaHelper writes carts",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
});

test("named and criteria queries, rows that were found, and Spring's helpers for JDBC", async () => {
  const files = `
    === A.java
    import jakarta.persistence.*;
    import org.springframework.jdbc.core.JdbcTemplate;
    import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
    @Entity @Table(name = "pets") @NamedQuery(name = "purge", query = "delete from Pet p") class Pet {}
    class A {
      EntityManager em; JdbcTemplate jdbc;
      void named() { em.createNamedQuery("purge"); }
      void criteria() { em.getCriteriaBuilder().createQuery(Pet.class).from(Pet.class); }
      void remove() { var pet = em.find(Pet.class, 1); em.remove(pet); }
      void keyed() { jdbc.update(connection -> connection.prepareStatement("insert into visits values (1)"), null); }
      void simple() { new SimpleJdbcInsert(jdbc).withTableName("notes"); }
    }
    === B.java
    import org.springframework.boot.autoconfigure.SpringBootApplication;
    import org.springframework.data.relational.core.mapping.Table;
    @SpringBootApplication class App {}
    @Table("vets") record Vet(long id) {}
    === application.properties
    spring.datasource.url=jdbc:mysql://db/pets`;
  expect(withoutFiles(await sortedRelationsOf("reads writes", files))).toEqual([
    "A.criteria reads pets",
    "A.keyed writes visits",
    "A.named writes pets",
    "A.remove reads pets",
    "A.remove writes pets",
    "A.simple writes notes",
  ]);
  expect(await entitiesOf("table", files)).toEqual(["notes", "pets", "vets", "visits"]);
  expect(await entitiesOf("datastore", files)).toEqual(["MySQL"]);
});

test("only a placeholder in capitals that the settings lack is read from the environment", async () => {
  expect(
    await entitiesOf(
      "env",
      `
    === application.properties
    OWN=1
    === A.java
    import org.springframework.beans.factory.annotation.Value;
    class A { @Value("\${DB_HOST:db}") String host; @Value("\${OWN} \${db.port}") String rest; @lombok.Value("\${NO}") String no; }`,
    ),
  ).toEqual(["DB_HOST (conventional-name)"]);
});
