import { expect, test } from "vitest";
import { programsOf } from "../../src/analysis/programs.ts";
import { withoutFiles } from "../support/edges.ts";
import { graphOf } from "../support/repository.ts";
import { describeRelations, rolesOf, routesOf } from "../support/services.ts";
import { columnsOf, touchesOf } from "../support/tables.ts";

const endpoints = async (files) => (await routesOf(files)).map((line) => line.split(" -> ")[0]);

test("Spring's annotations, with constants, templates, arrays and settings", async () => {
  expect(
    withoutFiles(
      await routesOf(`
    === src/main/resources/application.properties
    server.servlet.context-path=/shop
    === src/main/kotlin/Orders.kt
    import org.springframework.web.bind.annotation.*
    const val API = "/api"
    @RestController
    @RequestMapping(Orders.PATH)
    class Orders {
      @GetMapping suspend fun list() = 1
      @GetMapping("/{id}", "latest") fun show() {}
      @RequestMapping(path = ["/{id}"], method = [RequestMethod.PUT]) fun change() {}
      @PostMapping(value = arrayOf("\\\x24{orders.ping:ping}")) fun ping() {}
      companion object { const val PATH = "$API/orders" }
    }
    === src/main/kotlin/Lookalike.kt
    import com.acme.web.*
    @RestController class Lookalike { @GetMapping("/no") fun no() {} }
    `),
    ),
  ).toEqual([
    "GET /shop/api/orders -> Orders.list",
    "GET /shop/api/orders/latest -> Orders.show",
    "GET /shop/api/orders/{id} -> Orders.show",
    "POST /shop/api/orders/ping (default-value) -> Orders.ping",
    "PUT /shop/api/orders/{id} -> Orders.change",
  ]);
});

test("Spring's router DSL", async () => {
  expect(
    withoutFiles(
      await routesOf(`
    === Routes.kt
    import org.springframework.web.reactive.function.server.coRouter
    class Pets { fun all() {}; fun add() {} }
    fun routes(pets: Pets) = coRouter {
      "/api".nest {
        accept(JSON).nest { GET("/pets", pets::all) }
        (path("/v2") and accept(JSON)).nest { POST("/pets", pets::add) }
      }
    }
    fun other(pets: Pets) = router { GET("/no", pets::all) }
    `),
    ),
  ).toEqual(["GET /api/pets -> Pets.all", "POST /api/v2/pets -> Pets.add"]);
});

const JPA = `
  === Pet.kt
  import jakarta.persistence.*
  import org.springframework.data.jpa.repository.*
  import org.springframework.data.repository.findByIdOrNull
  @Entity @Table(name = "owners") class Owner(@Id val id: Long)
  @Entity
  @Table(name = "pets")
  class Pet(
    @field:Column(name = "pet_name", nullable = false) var name: String,
    var birthDate: LocalDate? = null,
    @ManyToOne @JoinColumn(name = "owner_id") val owner: Owner?,
  ) {
    @Id var id: Long = 0
    val isNew: Boolean get() = id == 0L
    @Transient var seen = false
    companion object { val none = 1 }
  }
  interface Pets : JpaRepository<Pet, Long> {
    @Query("""
      delete from Owner o
    """) fun purge()
  }
  class Clinic(private val pets: Pets) {
    fun admit(pet: Pet) = pets.save(pet)
    fun find(id: Long) = pets.findByIdOrNull(id)
  }
`;

test("JPA's tables and columns, and Spring Data's readers and writers", async () => {
  expect(await columnsOf(JPA)).toEqual({
    owners: "~id Long key",
    pets: "~id Long key, pet_name String, ~birth_date LocalDate?, owner_id ? -> owners",
  });
  expect(await touchesOf(JPA)).toEqual([
    "Clinic.admit writes pets",
    "Clinic.find reads pets",
    "Pets.purge writes owners",
  ]);
});

test("gRPC's coroutine servers and stubs", async () => {
  const graph = await graphOf(`
    === zoo.proto
    syntax = "proto3";
    package zoo;
    service Vet { rpc Cure(Ask) returns (Ask); }
    message Ask {}
    === server/Doctor.kt
    package zoo
    class Doctor : VetGrpcKt.VetCoroutineImplBase() { override suspend fun cure(request: Ask) = request }
    === client/Keeper.kt
    package keeper
    import zoo.VetGrpcKt.VetCoroutineStub
    class Keeper(channel: Channel, private val other: Other) {
      private val vet = VetCoroutineStub(channel)
      suspend fun call() = vet.cure(ask { })
      fun lookalike() = other.cure()
    }
  `);
  expect(describeRelations(graph, "routes-to consumes").sort()).toEqual([
    "RPC zoo.Vet/Cure routes-to server/Doctor.kt#Doctor.cure",
    "client/Keeper.kt#Keeper.call consumes RPC zoo.Vet/Cure",
  ]);
});

const KTOR = `import io.ktor.server.application.*
    import io.ktor.server.routing.*
    import io.ktor.server.auth.authenticate
    import io.ktor.resources.*
    import io.ktor.http.HttpMethod`;

test("Ktor's routes have the prefixes of the blocks and the functions around them", async () => {
  expect(
    await endpoints(`
    === App.kt
    ${KTOR}
    @Resource("/articles") class Articles { @Resource("{id}") class One(val parent: Articles, val id: Long) }
    fun Application.module() {
      routing {
        get("/") { cache.get("key") { 1 }; get("no") { } }
        route("/api") {
          authenticate("jwt") { orders() }
          admin("staff") { delete("{id}") { } }
        }
        route("/old", HttpMethod.Put) { handle { } }
        get<Articles.One> { }
        get("/files/{rest...}") { }
        webSocket("/live") { }
      }
    }
    === Orders.kt
    ${KTOR}
    fun Route.orders() = route("orders") { get { }; post<Order>("/{id}") { } }
    fun Route.admin(area: String, build: Route.() -> Unit) = route("/admin/$area") { build() }
    fun Route.forgotten() { get("/lost") { } }
    === Lookalike.kt
    import com.acme.*
    fun Route.other() { routing { get("/no") { } } }
    `),
  ).toEqual([
    "DELETE /api/admin/staff/{id}",
    "GET /",
    "GET /api/orders",
    "GET /articles/{id}",
    "GET /files/{rest}",
    "GET /live",
    "GET /lost (never-mounted)",
    "POST /api/orders/{id}",
    "PUT /old",
  ]);
});

test("a Ktor handler owns its calls, and Ktor's client reaches it", async () => {
  const graph = await graphOf(`
    === server/build.gradle.kts
    === server/App.kt
    import io.ktor.server.application.Application
    import io.ktor.server.routing.get
    import io.ktor.server.routing.routing
    fun load() {}
    fun Application.module() = routing { get("/orders/{id}") { load() } }
    === client/build.gradle.kts
    === client/Api.kt
    import io.ktor.client.HttpClient
    import io.ktor.client.request.get
    class Api(private val client: HttpClient) { suspend fun order(id: Int) = client.get("/orders/$id") { } }
  `);
  const [handler] = describeRelations(graph, "routes-to").map((line) => line.split(" routes-to ")[1]);
  expect(handler).not.toBe("server/App.kt#module");
  expect(graph.edges.find(({ to }) => to === "server/App.kt#load").from).toBe(handler);
  expect(describeRelations(graph, "consumes")).toEqual([
    expect.stringContaining("client/Api.kt#Api.order consumes GET /orders/{id}"),
  ]);
});

test("entry points, composables and tests have their roles", async () => {
  const files = `
    === src/main/kotlin/Main.kt
    import androidx.activity.ComponentActivity
    import androidx.compose.runtime.Composable
    suspend fun main() {}
    object Tool { @JvmStatic fun main(args: Array<String>) {} }
    class Other { fun main() {} }
    class Home : ComponentActivity()
    @Composable fun Card() {}
    @Composable fun rememberCard() = 1
    === src/commonTest/kotlin/MainTest.kt
    import kotlin.test.Test
    import io.kotest.core.spec.style.StringSpec
    class MainTest { @Test fun \`it works\`() {}; fun helper() {} }
    class CardSpec : StringSpec({ "shows" { } })
  `;
  const names = async (role) => (await rolesOf(role, files)).map((id) => id.split("#")[1]).sort();
  expect(await names("entry")).toEqual(["Home", "Tool.main", "main"]);
  expect(await names("ui")).toEqual(["Card"]);
  expect(await names("test")).toEqual(["CardSpec", "MainTest.it works"]);
});

test("an Android manifest names the entry points, and a launcher activity makes its module an app", async () => {
  const graph = await graphOf(`
    === app/build.gradle.kts
    dependencies { implementation(project(":sync")) }
    === app/src/main/AndroidManifest.xml
    <manifest xmlns:android="http://schemas.android.com/apk/res/android"><application android:name="App">
      <activity android:name=".ui.Home">
        <intent-filter><category android:name="android.intent.category.LAUNCHER" /></intent-filter>
      </activity>
      <activity android:name="com.library.Licences" />
    </application></manifest>
    === app/src/main/java/shop/App.java
    package shop; public class App {}
    === app/src/main/kotlin/Screens.kt
    package shop.ui
    class Home { val sync = shop.sync.Sync() }
    class Licences
    === sync/build.gradle.kts
    === sync/src/main/AndroidManifest.xml
    <manifest><application><service android:name="shop.sync.Sync" /></application></manifest>
    === sync/src/main/kotlin/Sync.kt
    package shop.sync
    class Sync
  `);
  expect(
    graph.entrySignals.map(({ kind, symbol, seenAt }) => `${kind} ${symbol.split("#")[1]} ${seenAt.line}`).sort(),
  ).toEqual(["app Home 2", "main App 1", "main Sync 1"]);
  expect(programsOf(graph).all.map(({ folder, kind }) => `${folder} ${kind}`)).toEqual([
    "app mobile-app",
    "sync library",
  ]);
});
