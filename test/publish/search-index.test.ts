import { expect, test } from "vitest";
import { distinctWords } from "../../src/publish/search-index.ts";
import { shardOf } from "../../src/site/search/format.ts";

test("each word is indexed once, whole and in its parts", () => {
  expect(distinctWords(["full_dispatch(parseHTTPHeader, full)", "Full __init__ _", "f".repeat(200)])).toEqual([
    ...["fulldispatch", "full", "dispatch"],
    ...["parsehttpheader", "parse", "http", "header"],
    "init",
  ]);
});

test("every spelling of a name is looked up in the same shard", () => {
  const shards = ["dispatch_request", "DispatchRequest", "dispatch request"].map((name) => shardOf(name, 997));
  expect(new Set(shards).size).toBe(1);
  expect(shardOf("dispatch", 997)).not.toBe(shards[0]);
});
