import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { entitiesOf, messagesOf, routesOf, sortedRelationsOf } from "../support/services.ts";

test("functional routes have their nested paths, and the context path once", async () => {
  const routes = await routesOf(`
    === application.properties
    server.servlet.context-path=/shop
    === A.java
    import org.springframework.web.servlet.function.*;
    import static org.springframework.web.servlet.function.RequestPredicates.*;
    import static org.springframework.web.servlet.function.RouterFunctions.*;
    class A {
      Object h(ServerRequest request) { return null; }
      Object built() {
        return route()
          .path("/pets", pets -> pets.nest(accept(JSON), json -> json.GET("/{id}", this::h)).POST(this::h))
          .path("/vets", () -> vets())
          .add(route(DELETE("/all").and(accept(JSON)), this::h))
          .build();
      }
      RouterFunction<ServerResponse> vets() { return route().PUT("/{id}", accept(JSON), this::h).build(); }
      Object composed() { return nest(path("/old"), route(GET("/a"), this::h)).andRoute(GET("/b"), this::h); }
      Object either() { return route(GET("/one").or(GET("/two")), this::h); }
      void unseen(RouterFunctions.Builder builder) { builder.GET("/lost", this::h); }
      void lookalike(com.acme.Router router) { router.GET("/no", this::h); }
    }`);
  expect(withoutFiles(routes)).toEqual([
    "DELETE /shop/all -> A.h",
    "GET /lost (never-mounted) -> A.h",
    "GET /shop/b -> A.h",
    "GET /shop/old/a -> A.h",
    "GET /shop/pets/{id} -> A.h",
    "POST /shop/pets -> A.h",
    "PUT /shop/vets/{id} -> A.h",
  ]);
});

test.each([
  ["HandlerTypePredicate.forAnnotation(RestController.class)", "/api/rest", "/page"],
  ["HandlerTypePredicate.forAssignableType(Page.class)", "/rest", "/api/page"],
  ['HandlerTypePredicate.forBasePackage("shop")', "/api/rest", "/api/page"],
  ['HandlerTypePredicate.forBasePackage("shop.admin")', "/rest", "/page"],
  ["type -> true", "/rest (unknown-prefix)", "/page (unknown-prefix)"],
])("a configured prefix goes to the controllers that %s takes", async (predicate, rest, page) => {
  const routes = await routesOf(`
    === shop/A.java
    package shop;
    import org.springframework.stereotype.Controller;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.method.HandlerTypePredicate;
    import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
    @RestController class Rest { @GetMapping("/rest") void a() {} }
    @Controller class Page { @PostMapping("/page") void a() {} }
    class Web { void configure(PathMatchConfigurer paths) { paths.addPathPrefix("/api", ${predicate}); } }`);
  expect(withoutFiles(routes)).toEqual([`GET ${rest} -> Rest.a`, `POST ${page} -> Page.a`]);
});

test("a JAX-RS locator gives the class that it returns, whatever it declares", async () => {
  expect(
    await routesOf(`
    === A.java
    import jakarta.ws.rs.*;
    @Path("/") class Root { @Path("tags") Object tags() { return new Tags(); } }
    class Tags { @GET void list() {} }`),
  ).toEqual(["GET /tags -> A.java#Tags.list"]);
});

test("requests by an injected bean, a builder in a variable, and declared clients", async () => {
  expect(
    withoutFiles(
      await sortedRelationsOf(
        "consumes",
        `
    === S.java
    import org.springframework.web.bind.annotation.*;
    @RestController class S { @GetMapping("/api/pets") void list() {} @PostMapping("/api/pets") void add() {} }
    === src/test/java/T.java
    import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
    class T { void mocked() { get("/api/pets"); } }
    === web/pom.xml
    <project><artifactId>web</artifactId></project>
    === web/C.java
    import java.net.URI;
    import java.net.http.HttpRequest;
    import org.springframework.boot.web.client.RestTemplateBuilder;
    import org.springframework.context.annotation.Bean;
    import org.springframework.web.client.RestClient;
    class C {
      RestClient client;
      @Bean RestClient pets(RestClient.Builder builder) { return builder.baseUrl("http://localhost/api").build(); }
      void injected() { client.get().uri("/pets"); }
      void rooted(RestTemplateBuilder builder) { builder.rootUri("http://localhost/api").build().getForObject("/pets", null); }
      void stepwise() { var builder = HttpRequest.newBuilder(URI.create("http://localhost/api/pets")); builder.POST(null); builder.build(); }
    }
    === web/D.java
    import feign.RequestLine;
    import jakarta.ws.rs.*;
    import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
    interface Lines { @RequestLine("GET /api/pets") void list(); }
    @RegisterRestClient(baseUri = "http://localhost/api") @Path("pets") interface Profile { @POST void add(); }`,
      ),
    ).sort(),
  ).toEqual([
    "C.injected consumes GET /api/pets",
    "C.rooted consumes GET /api/pets",
    "C.stepwise consumes POST /api/pets",
    "Lines.list consumes GET /api/pets (unknown-base-url)",
    "Profile.add consumes POST /api/pets",
    "T.mocked consumes GET /api/pets",
  ]);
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

test("listeners on classes, replies, patterns, streams and the other clients of each broker", async () => {
  expect(
    withoutFiles(
      await messagesOf(`
    === application.properties
    spring.kafka.template.default-topic=usual
    === K.java
    import java.util.regex.Pattern;
    import org.apache.kafka.clients.consumer.*;
    import org.apache.kafka.streams.StreamsBuilder;
    import org.springframework.kafka.annotation.*;
    import org.springframework.kafka.core.KafkaTemplate;
    import org.springframework.messaging.handler.annotation.SendTo;
    @KafkaListener(topics = "asked") class K {
      KafkaTemplate<String, String> template;
      @KafkaHandler @SendTo("answered") String on(String text) { return text; }
      @KafkaListener(topicPartitions = @TopicPartition(topic = "split")) @SendTo("!{result}") void part() {}
      @SendTo("/socket") void lookalike() {}
      void poll() { try (Consumer<String, String> c = new KafkaConsumer<>(null)) { c.subscribe(Pattern.compile("ans.*")); } }
      void stream() { new StreamsBuilder().stream("raw").to("clean"); }
      void send() { template.sendDefault(""); template.executeInTransaction(inside -> inside.send("once", "")); }
    }
    === R.java
    import org.springframework.amqp.core.Queue;
    import org.springframework.amqp.rabbit.annotation.*;
    import org.springframework.amqp.rabbit.core.RabbitTemplate;
    import org.springframework.context.annotation.Bean;
    @RabbitListener(queues = "#{work.name}") class R {
      @Bean Queue work() { return new Queue("jobs"); }
      @RabbitHandler void on(String text) {}
      void pull(RabbitTemplate template) { template.receiveAndConvert("pulled"); }
      void bind(com.rabbitmq.client.Channel channel) { channel.queueBind(channel.queueDeclare().getQueue(), "logs", ""); }
    }
    === A.java
    import com.amazonaws.services.sns.AmazonSNS;
    import com.amazonaws.services.sqs.AmazonSQS;
    import com.rabbitmq.client.Connection;
    import io.awspring.cloud.sns.core.SnsTemplate;
    import io.awspring.cloud.sqs.operations.SqsTemplate;
    class A {
      void old(AmazonSQS sqs, AmazonSNS sns) { sqs.sendMessage("q1", ""); sqs.receiveMessage("q2"); sns.publish("t1", ""); }
      void spring(SqsTemplate sqs, SnsTemplate sns) { sqs.receive("q3", String.class); sqs.receive(from -> from.queue("q4")); sns.send("t2", null); }
    }
    === L.java
    import io.lettuce.core.RedisClient;
    import org.springframework.data.redis.core.ReactiveRedisTemplate;
    import redis.clients.jedis.Jedis;
    class L {
      void say(RedisClient client) { client.connect().sync().publish("news", ""); }
      void hear(RedisClient client) { client.connectPubSub().reactive().subscribe("news").subscribe("no"); }
      void any(RedisClient client) { client.connectPubSub().async().psubscribe("n*"); }
      void jedis(Jedis jedis) { jedis.psubscribe(null, "ne*"); }
      void spring(ReactiveRedisTemplate<String, String> template) { template.listenToChannel("news"); }
    }`),
    ),
  ).toEqual([
    "A.old listens q2",
    "A.old publishes q1",
    "A.old publishes t1",
    "A.spring listens q3",
    "A.spring listens q4",
    "A.spring publishes t2",
    "K.on listens asked",
    "K.on publishes answered",
    "K.part listens split",
    "K.poll listens answered (pattern-match)",
    "K.send publishes once",
    "K.send publishes usual",
    "K.stream listens raw",
    "K.stream publishes clean",
    "L.any listens news (pattern-match)",
    "L.hear listens news",
    "L.jedis listens news (pattern-match)",
    "L.say publishes news",
    "L.spring listens news",
    "R.bind listens logs",
    "R.on listens jobs",
    "R.pull listens pulled",
  ]);
});
