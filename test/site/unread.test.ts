import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unreadLanguages } from "../../src/views/overview/unread.ts";
import { graphOf, scratch } from "../support/repository.ts";
import { buildFixture } from "./fixture.ts";

const UNREAD = {
  "orders/lib/server.ex": "defmodule Server do\n  use GRPC.Server, service: Shop.Orders.Service\nend",
  "orders/lib/cart.ex": "",
  "billing/main.swift": "",
  "release.sh": "",
  "shop.proto": 'syntax = "proto3"; package shop; service Orders { rpc Place(A) returns (A); } message A {}',
  "compose.yml": "services:\n  orders: { build: orders, depends_on: [billing] }\n  billing: { build: billing }\n",
};

async function startPageOf(files) {
  const html = readFileSync(join(await buildFixture(scratch(), files), "index.html"), "utf8");
  return /<main.*<\/main>/s
    .exec(html)[0]
    .replace(/<[^>]*>/g, "")
    .replace(/\s+/g, " ");
}

test("a repository in unread languages says so, shows its services, and claims nothing of its code", async () => {
  const text = await startPageOf(UNREAD);
  expect(text).toContain("A repository in Elixir.");
  expect(text).toContain("None of the code is in this atlas. 3 files are in Elixir (2), Swift (1)");
  expect(text).toContain("declare 2 services, 1 endpoint");
  expect(text).not.toMatch(/undefined|cycles|Where to start/);
});

test("beside code that is read, the start page gives the share that is missing", async () => {
  const text = await startPageOf({ ...UNREAD, "seed.py": "def seed(): pass" });
  expect(text).toContain("75% of the source files are missing from this atlas. 3 of 4 are in");
  expect(text).toContain("Where to start reading");
});

test("scripts count as missing only where there is no other code", async () => {
  expect(unreadLanguages(await graphOf({ "a.sh": "", "b.py": "" }))).toBeUndefined();
  expect(unreadLanguages(await graphOf({ "a.sh": "" }))).toEqual([{ id: "shell", label: "Shell", files: 1 }]);
});
