import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { graphOf } from "../support/repository.ts";
import { relationsOf, rolesOf, routesOf, sortedRelationsOf } from "../support/services.ts";

test("a Spring route has its context path, its class's prefix and each of its paths and methods", async () => {
  expect(
    await routesOf(`
    === src/main/resources/application.yml
    server:
      servlet.contextPath: /shop
    ---
    spring.config.activate.on-profile: dev
    server.servlet.context-path: /dev
    === src/main/java/Paths.java
    class Paths { static final String API = "/api"; static final String ORDERS = API + "/orders"; }
    === src/main/java/Orders.java
    import org.springframework.web.bind.annotation.*;
    import static org.springframework.web.bind.annotation.RequestMethod.*;
    @RestController @RequestMapping(Paths.ORDERS)
    class Orders {
      @GetMapping void list() {}
      @GetMapping({"/{id:[0-9]{1,9}}", "latest"}) void show() {}
      @RequestMapping(path = "/{id}", method = {RequestMethod.PUT, PATCH}) void change() {}
      @RequestMapping("\${orders.ping:ping}") void ping() {}
      @PostMapping("\${orders.unset}") void hidden() {}
    }
    === src/main/java/NoController.java
    import org.springframework.web.bind.annotation.GetMapping;
    class NoController { @GetMapping("/no") void no() {} }
    === src/main/java/Lookalike.java
    import com.acme.web.*;
    @RestController class Lookalike { @GetMapping("/no") void no() {} }
    `),
  ).toEqual([
    "ANY /shop/api/orders/ping (default-value) -> src/main/java/Orders.java#Orders.ping",
    "GET /shop/api/orders -> src/main/java/Orders.java#Orders.list",
    "GET /shop/api/orders/latest -> src/main/java/Orders.java#Orders.show",
    "GET /shop/api/orders/{id} -> src/main/java/Orders.java#Orders.show",
    "PATCH /shop/api/orders/{id} -> src/main/java/Orders.java#Orders.change",
    "PUT /shop/api/orders/{id} -> src/main/java/Orders.java#Orders.change",
  ]);
});

test("a controller inherits mappings from interfaces and bases, and through the project's own annotations", async () => {
  expect(
    await routesOf(`
    === A.java
    import org.springframework.web.bind.annotation.*;
    @RequestMapping("/pets") interface PetApi { @GetMapping("/{id}") String find(long id); @GetMapping String find(String name); }
    abstract class Crud<T> { @PostMapping void add(T item) {} @DeleteMapping("/{id}") void remove(long id) {} }
    @RestController @interface Api {}
    @RestController class Pets implements PetApi { public String find(String name) { return ""; } public String find(long id) { return ""; } }
    @Api @RequestMapping("vets") class Vets extends Crud<Pets> { @Override void add(Pets item) {} }
    `),
  ).toEqual([
    "DELETE /vets/{id} -> A.java#Crud.remove",
    "GET /pets -> A.java#Pets.find(String)",
    "GET /pets/{id} -> A.java#Pets.find(long)",
    "POST /vets -> A.java#Vets.add",
  ]);
});

test("a config server's file counts only for a module that asks for one", async () => {
  const module = (name, dependency) => `
    === ${name}/pom.xml
    <project><artifactId>${name}</artifactId><dependencies><dependency><groupId>g</groupId><artifactId>${dependency}</artifactId></dependency></dependencies></project>
    === ${name}/src/main/resources/bootstrap.properties
    spring.application.name=${name}
    === shared/${name}.yml
    server.servlet.context-path: /${name}
    === ${name}/src/main/java/A.java
    import org.springframework.web.bind.annotation.*;
    @RestController class A { @GetMapping("/me") void me() {} }`;
  expect(await routesOf(module("users", "spring-cloud-starter-config") + module("alone", "other"))).toEqual([
    "GET /me -> alone/src/main/java/A.java#A.me",
    "GET /users/me -> users/src/main/java/A.java#A.me",
  ]);
});

test("functional routes have their nested paths, and the context path once", async () => {
  const files = `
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
    }`;
  expect(withoutFiles(await routesOf(files))).toEqual([
    "DELETE /shop/all -> A.h",
    "GET /lost (never-mounted) -> A.h",
    "GET /shop/b -> A.h",
    "GET /shop/old/a -> A.h",
    "GET /shop/pets/{id} -> A.h",
    "POST /shop/pets -> A.h",
    "PUT /shop/vets/{id} -> A.h",
  ]);
  // Spring also serves /shop/one and /shop/two. Predicates that `or` joins are not read, so that route is only listed.
  expect((await graphOf(files)).looseEnds).toMatchObject([{ kind: "route", reason: "computed", line: 15 }]);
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

test("JAX-RS resources stand under the application's path, sub-resources too", async () => {
  expect(
    await routesOf(`
    === A.java
    import jakarta.ws.rs.*;
    @ApplicationPath("/api") class App {}
    @Path("books") class Books {
      @GET void list() {}
      @Path("{id: \\\\d+}/reviews") Reviews reviews() { return new Reviews(); }
    }
    class Reviews { @POST void add() {} }
    === B.java
    import javax.ws.rs.DELETE;
    import javax.ws.rs.Path;
    @Path("/users") interface UserApi { @DELETE @Path("/{id}") void remove(int id); }
    class Users implements UserApi { public void remove(int id) {} }
    === C.java
    import retrofit2.http.*;
    @Path("no") class Lookalike { @GET void no() {} }
    `),
  ).toEqual([
    "DELETE /api/users/{id} -> B.java#Users.remove",
    "GET /api/books -> A.java#Books.list",
    "POST /api/books/{id}/reviews -> A.java#Reviews.add",
  ]);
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

const SERVER = `
    === orders/pom.xml
    <project><artifactId>orders</artifactId></project>
    === orders/Orders.java
    import org.springframework.web.bind.annotation.*;
    @RestController @RequestMapping("/orders") class Orders {
      @GetMapping("/{id}") void show() {} @PostMapping void add() {} @DeleteMapping("/{id}") void remove() {}
    }
    === web/pom.xml
    <project><artifactId>web</artifactId></project>
    === web/src/main/resources/application.properties
    orders.url=http://user:secret@orders:8080`;

test("Spring's clients and the JDK's reach the endpoints that serve them", async () => {
  expect(
    await relationsOf(
      "consumes",
      `${SERVER}
    === web/src/main/java/C.java
    import java.net.URI;
    import java.net.http.HttpRequest;
    import org.springframework.beans.factory.annotation.Value;
    import org.springframework.http.HttpMethod;
    import org.springframework.web.client.*;
    import org.springframework.web.reactive.function.client.WebClient;
    import org.springframework.web.util.UriComponentsBuilder;
    class C {
      private RestTemplate rest;
      private final WebClient web;
      private final String base;
      private java.util.Map<String, String> cache;
      C(WebClient.Builder builder, @Value("\${orders.url}") String base) {
        this.web = builder.baseUrl("http://orders").build();
        this.base = base;
      }
      void template(long id) { String url = base + "/orders/" + id; rest.getForObject(url, String.class); }
      void exchange(long id) { rest.exchange(String.format("http://orders/orders/%d", id), HttpMethod.DELETE, null, Void.class); }
      void built() { rest.postForObject(UriComponentsBuilder.fromHttpUrl("http://orders").path("/orders").toUriString(), "", Void.class); }
      void fluent() { web.post().uri("/orders").retrieve(); }
      void lambda() { web.get().uri(b -> b.path("/orders/{id}").queryParam("a", 1).build(1)).retrieve(); }
      void blocking() { RestClient.create("http://orders/orders").method(HttpMethod.DELETE).uri("/{id}", 1); }
      void plain() { HttpRequest.newBuilder().uri(URI.create("http://orders/orders")).POST(null).build(); }
      void lookalike() { cache.put("http://orders/orders", ""); }
    }`,
    ),
  ).toEqual(
    [
      "template consumes GET /orders/{id} (default-value)",
      "exchange consumes DELETE /orders/{id}",
      "built consumes POST /orders",
      "fluent consumes POST /orders",
      "lambda consumes GET /orders/{id}",
      "blocking consumes DELETE /orders/{id}",
      "plain consumes POST /orders",
    ].map((line) => `web/src/main/java/C.java#C.${line}`),
  );
});

test("a credential in the settings reaches no fact", async () => {
  const { looseEnds } = await graphOf(`
    === application.properties
    chat.url=https://hooks.example.com/services/hunter2
    bot.token=hunter2
    === C.java
    import org.springframework.beans.factory.annotation.Value;
    import org.springframework.web.client.RestTemplate;
    class C {
      @Value("\${chat.url}") String url; @Value("\${bot.token}") String token; RestTemplate rest;
      void chat() { rest.put(url, ""); }
      void bot() { rest.put("https://bots.example.com/bot/" + token + "/send", ""); }
    }`);
  expect(looseEnds.map(({ text }) => text)).toEqual(["PUT hooks.example.com/{}", "PUT bots.example.com/bot/{}/send"]);
});

test("Feign clients and HTTP interfaces make requests, and serve nothing", async () => {
  const files = `${SERVER}
    === web/C.java
    import org.springframework.cloud.openfeign.FeignClient;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.service.annotation.*;
    @FeignClient(name = "orders", path = "/orders") interface Named { @GetMapping("/{id}") void show(); }
    @FeignClient(name = "x", url = "\${unset}") interface Open { @PostMapping("/orders") void add(); }
    @HttpExchange("/orders") interface Declared { @DeleteExchange("/{id}") void remove(); }
    interface Plain { @GetMapping("/orders/1") void no(); }`;
  expect(await relationsOf("consumes", files)).toEqual([
    "web/C.java#Named.show consumes GET /orders/{id}",
    "web/C.java#Open.add consumes POST /orders (unknown-base-url)",
    "web/C.java#Declared.remove consumes DELETE /orders/{id} (unknown-base-url)",
  ]);
  expect(await routesOf(files)).toHaveLength(3);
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

test("main methods are entries, and JUnit's and TestNG's methods are tests", async () => {
  const files = `
    === A.java
    class A { public static void main(String... args) {} static int main(int n) { return n; } }
    === test/B.java
    import org.junit.jupiter.api.*;
    class B { @Test void five() {} @BeforeEach void setUp() {} @org.junit.Test public void four() {} }
    === test/C.java
    import org.testng.annotations.*;
    @Test public class C { public void all() {} @BeforeMethod public void setUp() {} private void helper() {} }
    === test/D.java
    import com.acme.Test;
    class D { @Test void no() {} }`;
  expect(await rolesOf("entry", files)).toEqual(["A.java#A.main(String[])"]);
  expect(await rolesOf("test", files)).toEqual(["test/B.java#B.five", "test/B.java#B.four", "test/C.java#C.all"]);
});
