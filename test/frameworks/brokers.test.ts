import { expect, test } from "vitest";
import { globPattern } from "../../src/frameworks/emit/messages.ts";
import { messagesOf, relationsOf } from "../support/services.ts";

test("NATS subjects join publishers and listeners across languages, through wildcards too", async () => {
  expect(
    await messagesOf(`
=== a.js
import { connect } from "nats";
export async function sow(other) { (await connect()).publish("beds.north.sown"); other.publish("lookalike"); }
=== b.py
import nats
async def heard(message): ...
async def listen():
    client = await nats.connect()
    await client.subscribe("beds.*.sown", cb=heard)
=== go.mod
module m
=== c.go
package c
import "github.com/nats-io/nats.go"
func all(c *nats.Conn) { c.QueueSubscribe("beds.>", "workers", nil) }
func none(c *nats.Conn) { c.SubscribeSync("beds.*") }`),
  ).toEqual([
    "a.js#sow publishes beds.north.sown",
    "b.py#heard listens beds.north.sown (pattern-match)",
    "c.go#all listens beds.north.sown (pattern-match)",
    "c.go#none listens beds.*",
  ]);
});

test("a Redis stream's name is read from each client's form of the call", async () => {
  expect(
    await messagesOf(`
=== a.js
import Redis from "ioredis";
import { createClient } from "redis";
export const add = () => new Redis().xadd("rain", "*", "mm", 3);
export const raw = () => new Redis().xreadgroup("GROUP", "g", "c", "STREAMS", "rain", "sun", ">", ">");
export const keyed = () => createClient().xRead([{ key: "rain", id: "$" }], { BLOCK: 0 });
=== b.py
import redis
def mapped(): redis.Redis().xreadgroup("g", "c", {"rain": ">"})
=== go.mod
module m
=== c.go
package c
import "github.com/redis/go-redis/v9"
func add(c *redis.Client) { c.XAdd(nil, &redis.XAddArgs{Stream: "sun"}) }
func read(c *redis.Client) { c.XRead(nil, &redis.XReadArgs{Streams: []string{"sun", "0"}}) }
=== D.cs
using StackExchange.Redis;
class D { void Add(IDatabase db) => db.StreamAdd("sun", "a", "b"); }`),
  ).toEqual([
    "D.cs#D.Add publishes sun",
    "a.js#add publishes rain",
    "a.js#keyed listens rain",
    "a.js#raw listens rain",
    "a.js#raw listens sun",
    "b.py#mapped listens rain",
    "c.go#add publishes sun",
    "c.go#read listens sun",
  ]);
});

test("C#'s Kafka, RabbitMQ, Service Bus and MassTransit", async () => {
  expect(
    await messagesOf(`
=== K.cs
using Confluent.Kafka;
class K {
  void Send(IProducer<int, string> p) => p.ProduceAsync("ripe", null);
  void Hear(IConsumer<int, string> c) => c.Subscribe(new[] { "ripe" });
  void Pick(IConsumer<int, string> c) => c.Assign(new TopicPartition("green", 0));
  void Lookalike(IObservable<int> o) => o.Subscribe("other");
}
=== R.cs
using RabbitMQ.Client;
class R {
  void Send(IChannel c) => c.BasicPublishAsync(exchange: "", routingKey: "jobs", body: null);
  void Hear(IModel c) => c.BasicConsume("jobs", true, null);
}
=== S.cs
using Azure.Messaging.ServiceBus;
class S { void Open(ServiceBusClient c) => c.CreateSender("mail"); void Hear(ServiceBusClient c) => c.CreateProcessor("mail"); }
=== M.cs
using MassTransit;
record Picked(int Id);
class M { void Send(IPublishEndpoint bus) => bus.Publish(new Picked(1)); }
class Packer : IConsumer<Picked> { public Task Consume(ConsumeContext<Picked> context) => null; }`),
  ).toEqual([
    "K.cs#K.Hear listens ripe",
    "K.cs#K.Pick listens green",
    "K.cs#K.Send publishes ripe",
    "M.cs#M.Send publishes Picked",
    "M.cs#Packer.Consume listens Picked",
    "R.cs#R.Hear listens jobs",
    "R.cs#R.Send publishes jobs",
    "S.cs#S.Hear listens mail",
    "S.cs#S.Open publishes mail",
  ]);
});

test("a sharded Redis channel, an SNS subscription, and partitions that are assigned", async () => {
  expect(
    await messagesOf(`
=== a.js
import Redis from "ioredis";
const client = new Redis();
function plain() {}
function sharded() {}
client.on("message", plain);
client.on("smessage", sharded);
client.ssubscribe("shard");
=== b.py
import boto3
sns = boto3.client("sns")
def queue(): sns.subscribe(TopicArn="arn:aws:sns:r:1:frost", Protocol="sqs")
def person(): sns.subscribe(TopicArn="arn:aws:sns:r:1:frost", Protocol="email")
=== C.java
import java.util.List;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
class C { void pick(KafkaConsumer<String, String> c) { c.assign(List.of(new TopicPartition("dew", 0))); } }
=== go.mod
module m
=== d.go
package d
import "github.com/confluentinc/confluent-kafka-go/v2/kafka"
func pick(c *kafka.Consumer) { topic := "dew"; c.Assign([]kafka.TopicPartition{{Topic: &topic}}) }`),
  ).toEqual([
    "C.java#C.pick listens dew",
    "a.js#sharded listens shard",
    "b.py#queue listens frost",
    "d.go#pick listens dew",
  ]);
});

test("a Redis pattern takes `?` for one character", () => {
  expect(["hallo.x", "hllo.x", "hallo-x"].map((name) => globPattern("h?llo.*").test(name))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ["order.*", "order.paid"],
  ["order.#", "order order.paid order.eu.paid"],
  ["#.paid", "order.paid order.eu.paid"],
  ["order.#.#.paid", "order.paid order.eu.paid"],
  ["*.*.paid", "order.eu.paid"],
  ["#", "order order.paid order.eu.paid orders"],
  ["order*", ""],
])("the RabbitMQ binding %s matches whole words", async (key, heard) => {
  const relations = await relationsOf("listens", {
    "bus.py": `import pika
channel = pika.BlockingConnection().channel()
${["order", "order.paid", "order.eu.paid", "orders"].map((each) => `channel.basic_publish("x", "${each}", "")`).join("\n")}
channel.queue_bind("q", "x", "${key}")
def hear(): ...
channel.basic_consume("q", hear)
channel.basic_consume("amq.rabbitmq.reply-to", hear)`,
  });
  expect(relations.map((each) => each.split(" ")[2].replace("x/", "")).sort()).toEqual(
    (heard || "q").split(" ").sort(),
  );
});
