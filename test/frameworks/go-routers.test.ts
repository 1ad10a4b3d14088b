import { expect, test } from "vitest";
import { routesOf } from "../support/services.ts";

const routesIn = async (imports: string, code: string): Promise<string[]> =>
  (
    await routesOf({
      "main.go": `package main\nimport ("net/http"; ${imports})\nfunc show() {}\nfunc save() {}\n${code}`,
    })
  ).map((line) => line.replace("main.go#", ""));

const MUX = '"github.com/gorilla/mux"';

test("gorilla/mux: a route is all of its chain, in any order", async () => {
  expect(
    await routesIn(
      `${MUX}; "example.com/bus"`,
      `func main() {
        r := mux.NewRouter().StrictSlash(true)
        r.HandleFunc("/pots/{id:[0-9]+}", show).Name("pot").Methods(http.MethodGet, "HEAD")
        r.Methods("POST").Path("/pots").HandlerFunc(save)
        r.Handle("/any", http.HandlerFunc(show))
        lid := r.Path("/lid").Handler(http.HandlerFunc(save))
        lid.Methods("PUT")
        r.PathPrefix("/files/").HandlerFunc(show)
        r.Path("/unserved").Name("only-for-links")
        bus.NewRouter().HandleFunc("/decoy", show).Methods("GET")
      }`,
    ),
  ).toEqual([
    "ANY /any -> show",
    "ANY /files/{*} -> show",
    "GET /pots/{id} -> show",
    "HEAD /pots/{id} -> show",
    "POST /pots -> save",
    "PUT /lid -> save",
  ]);
});

test("gorilla/mux: subrouters, mounted routers and tables of routes", async () => {
  expect(
    await routesIn(
      MUX,
      `type row struct { method, path string; run http.HandlerFunc }
      func pots(r *mux.Router) {
        for _, each := range []row{{"GET", "/a", show}, {"PUT", "/b", save}} {
          r.HandleFunc(each.path, each.run).Methods(each.method)
        }
      }
      func main() {
        r := mux.NewRouter()
        api := r.PathPrefix("/api/").Subrouter()
        pots(api.PathPrefix("/pots").Subrouter())
        api.Methods("DELETE").Subrouter().HandleFunc("/lid", save)
        admin := mux.NewRouter()
        admin.HandleFunc("/users", show).Methods("GET")
        r.PathPrefix("/admin").Handler(http.StripPrefix("/admin", admin))
      }`,
    ),
  ).toEqual([
    "DELETE /api/lid -> save",
    "GET /admin/users -> show",
    "GET /api/pots/a -> show",
    "PUT /api/pots/b -> save",
  ]);
});

test("Fiber: groups, callbacks, chains and mounted applications", async () => {
  expect(
    await routesIn(
      '"github.com/gofiber/fiber/v3"; "github.com/gofiber/fiber/v3/middleware/cors"',
      `func pots(r fiber.Router) { r.Get("/:id<min(1);int>", save, show).Name("pot") }
      func read(c fiber.Ctx) { c.Get("Accept", "none"); fiber.Get("/client") }
      func main() {
        app := fiber.New()
        app.Use("/api", cors.New())
        pots(app.Group("/api", save).Group("pots"))
        app.Route("/lids", func(r fiber.Router) { r.Post("/", save) })
        app.RouteChain("/pan").Get(show).Put(save)
        app.Add([]string{fiber.MethodPatch}, "/size::size/+", save)
        admin := fiber.New()
        admin.All("/users\\\\:purge", save)
        app.Use("/admin", admin)
      }`,
    ),
  ).toEqual([
    "ANY /admin/users:purge -> save",
    "GET /api/pots/{id} -> show",
    "GET /pan -> show",
    "PATCH /size:{size}/{*} -> save",
    "POST /lids -> save",
    "PUT /pan -> save",
  ]);
});

test("Echo joins a prefix with no slash, and an escaped colon is a plain one", async () => {
  expect(
    await routesIn(
      '"github.com/labstack/echo/v4"',
      `func main() {
        pots := echo.New().Group("/v").Group("1/pots")
        pots.GET(".json", show)
        pots.POST(\`/:id\\:heat\`, save)
        pots.POST("\\\\:sort", save)
      }`,
    ),
  ).toEqual(["GET /v1/pots.json -> show", "POST /v1/pots/{id}:heat -> save", "POST /v1/pots:sort -> save"]);
});
