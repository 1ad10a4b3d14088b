import { expect, test } from "vitest";
import { entitiesOf, relationsOf, rolesOf, routesOf } from "../support/services.ts";

const crate = (...dependencies) => `
    === Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    [dependencies]
    ${dependencies.map((name) => `${name} = "1"`).join("\n    ")}`;

test("axum: nested and merged routers, with a route for each method", async () => {
  expect(
    await routesOf(`${crate("axum", "other")}
    === src/main.rs
    use axum::{routing::{get, on, MethodFilter}, Router};
    mod users;
    const API: &str = "/api";
    async fn main() {
        let mut app = Router::new().route("/", get(|| async { "hi" }));
        app = app.route("/put", on(MethodFilter::PUT, root));
        let app = app.nest(&format!("{API}/v{}", "1"), users::routes().unwrap()).merge(extra("/extra")).with_state(());
        other::Router::new().route("/other", get(root));
        axum::serve(listener, app).await;
    }
    fn extra(path: &str) -> Router { Router::new().route(path, axum::routing::any(root)) }
    fn spare() -> Router { Router::new().route(r"/spare/*rest", get(root)) }
    async fn root() {}
    === src/users.rs
    use axum::routing::*;
    pub fn routes() -> Result<axum::Router, ()> {
        return Ok(axum::Router::new().route("/users/:id", get(show).delete(remove).layer(x)));
    }
    async fn show() {}
    async fn remove() {}
    `),
  ).toEqual([
    "ANY /extra -> src/main.rs#root",
    "DELETE /api/v1/users/{id} -> src/users.rs#remove",
    "GET / -> src/main.rs#main.GET /",
    "GET /api/v1/users/{id} -> src/users.rs#show",
    "GET /spare/{rest} (never-mounted) -> src/main.rs#root",
    "PUT /put -> src/main.rs#root",
  ]);
});

test("axum with no manifest: a helper's path goes with its own methods", async () => {
  expect(
    await routesOf(`
    === main.rs
    use axum::{routing::{get, post, MethodRouter}, Router};
    fn at(path: &str, methods: MethodRouter) -> Router { Router::new().route(path, methods) }
    fn main() { axum::serve(listener, Router::default().merge(at("/a", get(a))).merge(at("/b", post(b)))); }
    fn a() {}
    fn b() {}
    `),
  ).toEqual(["GET /a -> main.rs#a", "POST /b -> main.rs#b"]);
});

test("with no manifest, a crate that the repository may hold itself is no framework", async () => {
  expect(
    await routesOf(`
    === axum/lib.rs
    pub struct Router;
    === main.rs
    fn main() { axum::Router::new().route("/no", axum::routing::get(main)); }
    `),
  ).toEqual([]);
});

test("Actix Web: attributes, scopes, resources and configuration", async () => {
  expect(
    await routesOf(`${crate("actix-web", "other")}
    === src/main.rs
    use actix_web::{get, web, App, HttpServer};
    #[get("/{id}")]
    async fn get() {}
    #[actix_web::route("/both", method = "GET", method = "POST")]
    async fn both() {}
    #[other::get("/other")]
    async fn other() {}
    async fn add() {}
    #[actix_web::scope("/admin")]
    mod admin { #[actix_web::get("/stats")] pub async fn stats() {} }
    fn config(cfg: &mut web::ServiceConfig) {
        cfg.service(web::resource("/orders").route(web::post().to(add)));
        more(cfg);
    }
    fn more(cfg: &mut web::ServiceConfig) { cfg.route("/more", web::delete().to(add)); }
    fn users() -> actix_web::Scope { web::scope("/users").service(get) }
    fn main() {
        HttpServer::new(move || {
            App::new().service(both).service(web::scope("/api").service(users()).configure(config))
                .service(web::resource("/any").to(add)).service(admin::stats)
                .service(web::resource("/guarded").guard(actix_web::guard::Put()).route(web::to(add)))
        });
    }
    `),
  ).toEqual([
    "ANY /any -> src/main.rs#add",
    "DELETE /api/more -> src/main.rs#add",
    "GET /admin/stats -> src/main.rs#admin.stats",
    "GET /api/users/{id} -> src/main.rs#get",
    "GET /both -> src/main.rs#both",
    "POST /api/orders -> src/main.rs#add",
    "POST /both -> src/main.rs#both",
    "PUT /guarded -> src/main.rs#add",
  ]);
});

test("Rocket: a function's route stands under each base that it is mounted at", async () => {
  expect(
    await routesOf(`
    === Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    [dependencies]
    rocket = "0.5"
    diesel = "2"
    bus = "1"
    === src/main.rs
    #[macro_use] extern crate rocket;
    #[macro_use] extern crate diesel;
    mod pots;
    #[get("/?<page>&all", rank = 2)] fn home() {}
    #[get("/<_>/<path..>")] fn files() {}
    #[route(PUT, uri = "/lid")] fn lid() {}
    #[bus::get("/decoy")] fn decoy() {}
    #[launch] fn rocket() -> _ {
      rocket::build().mount("/", routes![home, files, lid, decoy]).mount("/pots", pots::all()).mount(["/v", "2"].concat(), [routes![pots::show]].concat())
    }
    === src/pots.rs
    use rocket::{post, Route};
    #[rocket::get("/<id>")] pub fn show() {}
    #[post("/", format = "json", data = "<pot>")] fn add() {}
    #[post("/spare")] fn spare() {}
    pub fn all() -> Vec<Route> {
      let mut all = Vec::new();
      let mut unused = routes![];
      all.append(&mut rocket::routes![show]);
      all.extend(routes![add]);
      unused.extend(routes![spare]);
      all
    }
    `),
  ).toEqual([
    "GET / -> src/main.rs#home",
    "GET /pots/{id} -> src/pots.rs#show",
    "GET /v2/{id} -> src/pots.rs#show",
    "GET /{*}/{path} -> src/main.rs#files",
    "POST /pots -> src/pots.rs#add",
    "POST /spare (never-mounted) -> src/pots.rs#spare",
    "PUT /lid -> src/main.rs#lid",
  ]);
});

test("SQL that is given to a driver", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `${crate("sqlx", "rusqlite", "tokio-postgres")}
    === src/lib.rs
    const LIST: &str = "SELECT * \\
        FROM a";
    fn a() { sqlx::query_as::<_, Row>(LIST); }
    fn b() { sqlx::query!(r#"DELETE FROM "b" WHERE id = $1"#, 1); }
    fn c() { sqlx::query_as!(Row, "SELECT * FROM c"); }
    fn d() -> rusqlite::Result<()> {
        let db = rusqlite::Connection::open("x")?;
        db.execute("INSERT INTO d VALUES (1)", [])
    }
    async fn e() {
        let (client, _) = tokio_postgres::connect("", tls).await?;
        client.query("SELECT 1 FROM e", &[]);
    }
    struct Store { db: std::sync::Mutex<rusqlite::Connection> }
    impl Store { fn f(&self) { self.db.lock().unwrap().prepare("SELECT 1 FROM f"); } }
    fn g(pool: &sqlx::PgPool) { pool.execute("DELETE FROM g"); }
    fn lookalike(shell: Shell) { shell.execute("select one from choices"); println!("select one from choices"); }
    `,
    ),
  ).toEqual([
    "src/lib.rs#a reads a",
    "src/lib.rs#b writes b",
    "src/lib.rs#c reads c",
    "src/lib.rs#d writes d",
    "src/lib.rs#e reads e",
    "src/lib.rs#Store.f reads f",
    "src/lib.rs#g writes g",
  ]);
});

const PROGRAM = `${crate("tokio")}
    === src/main.rs
    use std::env;
    fn main() { env::var("PORT"); option_env!("BUILD"); env!("CARGO_PKG_NAME"); own::var("NO"); }
    mod own { pub fn var(name: &str) {} pub fn main() {} }
    #[cfg(test)]
    mod tests {
        #[test]
        fn plain() {}
        #[tokio::test(flavor = "multi_thread")]
        async fn waits() {}
        fn test_helper() {}
    }
    `;

test("main, tests and environment variables", async () => {
  expect(await rolesOf("entry", PROGRAM)).toEqual(["src/main.rs#main"]);
  expect(await rolesOf("test", PROGRAM)).toEqual(["src/main.rs#tests.plain", "src/main.rs#tests.waits"]);
  expect(await entitiesOf("env", PROGRAM)).toEqual(["BUILD", "PORT"]);
});
