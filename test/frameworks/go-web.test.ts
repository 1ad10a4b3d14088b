import { expect, test } from "vitest";
import { relationsOf, rolesOf, routesOf } from "../support/services.ts";

test("net/http: patterns, and muxes behind middleware and StripPrefix", async () => {
  expect(
    await routesOf(`
    === main.go
    package main
    import ("net/http"; "example.com/bus")
    const orders = "/orders"
    type server struct{ mux *http.ServeMux }
    type health struct{}
    func (health) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
    func show(w http.ResponseWriter, r *http.Request) {}
    func logged(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
    }
    func api() (http.Handler, error) {
      mux := http.NewServeMux()
      mux.HandleFunc("GET "+orders+"/{id}", show)
      mux.Handle("POST example.com/files/{path...}", http.HandlerFunc(show))
      return logged(mux), nil
    }
    func (s *server) routes() {
      inner, _ := api()
      s.mux.Handle("/v1/", http.StripPrefix("/v1", inner))
      s.mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {})
    }
    func main() {
      s := &server{mux: http.NewServeMux()}
      s.routes()
      http.Handle("/health", health{})
      bus.HandleFunc("/decoy", show)
    }
    `),
  ).toEqual([
    "ANY /health -> main.go#health.ServeHTTP",
    "GET / -> main.go#server.routes.GET /{$}",
    "GET /v1/orders/{id} -> main.go#show",
    "POST /v1/files/{path} -> main.go#show",
  ]);
});

test("middleware that follows a handler in a wrapper's arguments is not the handler", async () => {
  const [route, ...others] = await routesOf(`
=== go.mod
module zoo
=== main.go
package main
import ("net/http"; "example.com/chain")
func list(w http.ResponseWriter, r *http.Request) {}
func limit(next http.Handler) http.Handler { return next }
func main() { http.Handle("GET /pens", chain.Wrap(list, limit)) }`);
  expect([route, others]).toEqual(["GET /pens -> main.go#list", []]);
});

test("Gin and Echo: groups are followed into other packages", async () => {
  expect(
    await routesOf(`
    === go.mod
    module shop
    === main.go
    package main
    import ("net/http"; "shop/users"; "github.com/gin-gonic/gin"; "github.com/labstack/echo/v4")
    type app struct{ *gin.Engine }
    func auth(c *gin.Context) {}
    func ping(c *gin.Context) {}
    func list(c echo.Context) error { c.Request().Header.Add("GET", "/decoy"); return nil }
    func (a app) more() { a.Group("/more").Any("/*rest", ping) }
    func main() {
      r := gin.Default()
      v1 := r.Group("/v1", auth)
      users.Register(v1.Group("/users"))
      v1.Use(auth).Handle(http.MethodPut, "/ping", auth, ping)
      e := echo.New()
      e.Group("/e").Group("/items").GET("/:id", list, nil)
      e.Match([]string{"PUT", "POST"}, "/both", list)
    }
    === users/users.go
    package users
    import "github.com/gin-gonic/gin"
    func show(c *gin.Context) {}
    func Register(group *gin.RouterGroup) { group.GET("/:id", show) }
    `),
  ).toEqual([
    "ANY /more/{rest} -> main.go#ping",
    "GET /e/items/{id} -> main.go#list",
    "GET /v1/users/{id} -> users/users.go#show",
    "POST /both -> main.go#list",
    "PUT /both -> main.go#list",
    "PUT /v1/ping -> main.go#ping",
  ]);
});

test("chi: routes, groups and mounts", async () => {
  expect(
    await routesOf(`
    === main.go
    package main
    import ("net/http"; "github.com/go-chi/chi/v5")
    func h(w http.ResponseWriter, r *http.Request) { chi.RouteContext(r.Context()).URLParams.Get("/decoy", h) }
    func admin() http.Handler {
      r := chi.NewRouter()
      r.Method("PUT", "/flags", http.HandlerFunc(h))
      return r
    }
    func tags(r chi.Router) { r.Get("/", h) }
    func main() {
      r := chi.NewRouter()
      r.Route("/orders", func(r chi.Router) {
        r.With(nil).Post("/", h)
        r.Group(func(r chi.Router) {
          r.Route("/{id:[0-9]+}", func(r chi.Router) { r.Delete("/", h) })
          r.Route("/tags", tags)
        })
      })
      r.Mount("/admin", admin())
    }
    `),
  ).toEqual([
    "DELETE /orders/{id} -> main.go#h",
    "GET /orders/tags -> main.go#h",
    "POST /orders -> main.go#h",
    "PUT /admin/flags -> main.go#h",
  ]);
});

test("the client's requests reach endpoints, and a header's `Get` reaches none", async () => {
  expect(
    await relationsOf(
      "consumes",
      `
    === api/go.mod
    module api
    === api/main.go
    package main
    import "net/http"
    func main() { http.HandleFunc("GET /orders/{id}", nil); http.HandleFunc("PUT /orders/{id}", nil) }
    === job/go.mod
    module job
    === job/main.go
    package main
    import ("fmt"; "net/http")
    const base = "http://api:8080"
    type client struct{ http *http.Client }
    func (c client) read(id int) { c.http.Get(fmt.Sprintf("%s/orders/%d", base, id)) }
    func send(method, path string) { http.NewRequestWithContext(nil, method, base+path, nil) }
    func save(id string) { send(http.MethodPut, "/orders/"+id) }
    func decoy(r *http.Request) { r.Header.Get("/orders/1") }
    `,
    ),
  ).toEqual(["job/main.go#client.read consumes GET /orders/{id}", "job/main.go#save consumes PUT /orders/{id}"]);
});

test("main and Cobra's commands are entries, and what `go test` runs is a test", async () => {
  const files = `
    === main.go
    package main
    import "github.com/spf13/cobra"
    type Command struct{ Run func() }
    func serve(cmd *cobra.Command, args []string) error { return nil }
    func decoy() {}
    var serveCmd = &cobra.Command{Use: "serve [port]", RunE: serve}
    var syncCmd = &cobra.Command{Use: "sync", Run: func(cmd *cobra.Command, args []string) {}}
    var other = Command{Run: decoy}
    func main() {}
    === lib/lib.go
    package lib
    func main() {}
    === main_test.go
    package main
    import ("testing"; "github.com/stretchr/testify/suite")
    func TestMain(m *testing.M) {}
    func TestServe(t *testing.T) {}
    func Testify(t *testing.T) {}
    func BenchmarkServe(b *testing.B) {}
    type Suite struct{ suite.Suite }
    func (s *Suite) TestSync() {}
    `;
  expect(await rolesOf("entry", files)).toEqual([
    "main.go#serve (serve)",
    "main.go#syncCmd.entry sync (sync)",
    "main.go#main",
  ]);
  expect(await rolesOf("test", files)).toEqual([
    "main_test.go#TestServe",
    "main_test.go#BenchmarkServe",
    "main_test.go#Suite.TestSync",
  ]);
});

test("Echo 5: an application with a config, and a route as a struct", async () => {
  expect(
    await routesOf(`
    === main.go
    package main
    import ("net/http"; "example.com/mesh"; "github.com/labstack/echo/v5")
    func h(c *echo.Context) error { return nil }
    func main() {
      e := echo.NewWithConfig(echo.Config{})
      e.GET("/health", h)
      e.Group("/v1").AddRoute(echo.Route{Method: http.MethodPut, Path: "/items/:id", Handler: h})
      mesh.NewWithConfig().AddRoute(echo.Route{Method: "GET", Path: "/decoy", Handler: h})
    }
    `),
  ).toEqual(["GET /health -> main.go#h", "PUT /v1/items/{id} -> main.go#h"]);
});

test("a request with an empty method is a GET, and one with an unknown method may be any", async () => {
  expect(
    await relationsOf(
      "consumes",
      `
    === main.go
    package main
    import ("net/http"; "os")
    func main() { http.HandleFunc("GET /orders", nil); http.HandleFunc("POST /orders", nil) }
    func empty() { http.NewRequest("", "http://localhost/orders", nil) }
    func unknown() { http.NewRequest(os.Args[1], "http://localhost/orders", nil) }
    `,
    ),
  ).toEqual([
    "main.go#empty consumes GET /orders",
    "main.go#unknown consumes GET /orders (several-endpoints, unknown-method)",
    "main.go#unknown consumes POST /orders (several-endpoints, unknown-method)",
  ]);
});
