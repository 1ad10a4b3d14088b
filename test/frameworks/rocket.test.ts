import { expect, test } from "vitest";
import { routesOf } from "../support/services.ts";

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
