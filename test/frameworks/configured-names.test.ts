import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { entitiesOf, routesOf, sortedRelationsOf } from "../support/services.ts";

test("a topic comes from the YAML file of the service that reads it", async () => {
  const service = (name, topic) => `
=== ${name}/config/config.yaml
kafka_topics: { sown: { topic-name: ${topic} } }
=== ${name}/main.go
package main
import "github.com/segmentio/kafka-go"
type Topic struct{ TopicName string }
type Config struct{ KafkaTopics struct{ Sown Topic } }
func send(cfg *Config, write func(kafka.Message)) { write(kafka.Message{Topic: cfg.KafkaTopics.Sown.TopicName}) }
func lookalike(seed Config, write func(kafka.Message), other struct{ TopicName string }) { write(kafka.Message{Topic: other.TopicName}) }`;
  expect(
    await sortedRelationsOf("publishes", `=== go.mod\nmodule m${service("a", "sown.a")}${service("b", "sown.b")}`),
  ).toEqual([
    "a/main.go#send publishes sown.a (configured-value)",
    "b/main.go#send publishes sown.b (configured-value)",
  ]);
});

test("a prefix comes from .env before its example and the code's default, and through a settings object", async () => {
  expect(
    await routesOf(`
=== .env
API_PREFIX=/v2
=== .env.example
API_PREFIX=/example
ADMIN_PATH=/staff
=== config/default.json
{ /* comments are fine */ "docs": { "root": "/manual" } }
=== app.js
const config = require("config");
const app = require("express")();
app.get((process.env.API_PREFIX || "/v1") + "/a", () => {});
app.get(process.env["ADMIN_PATH"], () => {});
app.get(config.get("docs.root"), () => {});`).then((routes) => routes.map((each) => each.split(" ->")[0])),
  ).toEqual(["GET /manual (configured-value)", "GET /staff (configured-value)", "GET /v2/a (configured-value)"]);
});

const PRODUCER = (topic) => `
=== a.py
import os
from kafka import KafkaProducer
KafkaProducer().send(${topic})`;

test("Compose gives a name where its services agree on one", async () => {
  const compose = (second) => `
=== compose.yml
services:
  a: { image: a, environment: { TOPIC: ripe } }
  b: { image: b, environment: [TOPIC=${second}] }`;
  expect(await entitiesOf("channel", PRODUCER('os.environ["TOPIC"]') + compose("ripe"))).toEqual([
    "ripe (configured-value)",
  ]);
  expect(await entitiesOf("channel", PRODUCER('os.getenv("TOPIC")') + compose("green"))).toEqual([]);
});

test("a value that may be a secret is never taken, wherever code uses it", async () => {
  const graph = await graphOf(`
=== .env
TOPIC_TOKEN=hush1
SALT=hush2
PAY_URL=https://user:hush3@pay.example.com/hush4?key=hush5
QUEUE="hush6 and prose"
${PRODUCER('os.getenv("TOPIC_TOKEN")')}
KafkaProducer().send(os.getenv("SALT"))
KafkaProducer().send(os.getenv("QUEUE"))
import requests
requests.get(os.getenv("PAY_URL"))`);
  expect(JSON.stringify(graph)).not.toContain("hush");
  expect(graph.looseEnds.map(({ text }) => text)).toContain("GET pay.example.com/{}");
});
