import { expect, test } from "vitest";
import { entitiesOf, relationsOf, rolesOf } from "../support/services.ts";

test("each broker's clients publish and listen", async () => {
  expect(
    await relationsOf(
      "publishes listens",
      `
    === bus.py
    import aiokafka, boto3, confluent_kafka, kafka, pika, redis, socket
    def a(): kafka.KafkaProducer().send("k1")
    def b(): confluent_kafka.Consumer({}).subscribe(["k1", "k2"])
    async def c(): await aiokafka.AIOKafkaProducer().send_and_wait(topic="k2")
    channel = pika.BlockingConnection().channel()
    def d(): channel.basic_publish(exchange="", routing_key="jobs", body="")
    def e(): ...
    channel.basic_consume(queue="jobs", on_message_callback=e)
    def f(): boto3.client("sqs").send_message(QueueUrl="https://sqs.example/1/mail")
    def g(): boto3.resource("sqs").get_queue_by_name(QueueName="mail").receive_messages()
    def g2():
        sqs = boto3.client("sqs")
        sqs.receive_message(QueueUrl=sqs.get_queue_url(QueueName="mail")["QueueUrl"])
    def h(): boto3.client("sns").publish(TopicArn="arn:aws:sns:eu:1:news")
    def i(): redis.Redis().publish("chat.1", "")
    def j(): redis.from_url("").pubsub().psubscribe("chat.*")
    def k(): ...
    redis.Redis().pubsub().subscribe(**{"alerts": k})
    def decoy():
        socket.socket().send("k3")
        boto3.client("iot-data").publish(TopicArn="no")
    `,
    ),
  ).toEqual([
    "bus.py#a publishes k1",
    "bus.py#b listens k1",
    "bus.py#b listens k2",
    "bus.py#c publishes k2",
    "bus.py#d publishes jobs",
    "bus.py#e listens jobs",
    "bus.py#f publishes mail",
    "bus.py#g listens mail",
    "bus.py#g2 listens mail",
    "bus.py#h publishes news",
    "bus.py#i publishes chat.1",
    "bus.py#j listens chat.1 (pattern-match)",
    "bus.py#k listens alerts",
  ]);
});

test("pika: who listens to a queue with no name, and what a binding with no key lets through", async () => {
  expect(
    await relationsOf(
      "listens",
      `
    === bus.py
    import pika
    channel = pika.BlockingConnection().channel()
    channel.exchange_declare("all", "fanout")
    channel.exchange_declare("keyed")
    channel.basic_publish("all", "x", "")
    channel.basic_publish("keyed", "mail", "")
    channel.basic_publish("keyed", "post", "")
    def on_any(): ...
    def on_reply(): ...
    def on_mail(): ...
    def on_one(): ...
    def start():
        own = channel.queue_declare("").method.queue
        replies = channel.queue_declare("").method.queue
        channel.queue_bind(own, "all")
        channel.basic_consume(own, on_any)
        channel.basic_consume(replies, on_reply)
        channel.queue_bind("mail", "keyed")
        channel.basic_consume("mail", on_mail)
        channel.basic_get("single", callback=on_one)
    ACK = True
    def poll(): channel.basic_get("jobs", ACK)
    `,
    ),
  ).toEqual([
    "bus.py#on_any listens all/x (pattern-match)",
    "bus.py#on_mail listens keyed/mail (pattern-match)",
    "bus.py#on_one listens single",
    "bus.py#poll listens jobs",
  ]);
});

test("Kafka: patterns, assigned partitions and batches", async () => {
  expect(
    await relationsOf(
      "publishes listens",
      String.raw`
    === bus.py
    import aiokafka, confluent_kafka, kafka, pandas
    def a(batch): aiokafka.AIOKafkaProducer().send_batch(batch, "shop.paid", partition=0)
    def b(): confluent_kafka.Producer({}).produce_batch("old.shop.paid", [])
    def c(): confluent_kafka.Consumer({}).subscribe([r"^shop\..*", "old"])
    def d(): kafka.KafkaConsumer().subscribe(pattern="shop")
    def e(): kafka.KafkaConsumer().assign([kafka.TopicPartition("audit", 0)])
    def tangled(): kafka.KafkaConsumer().subscribe(pattern="(shop.*)+")
    def decoy(): pandas.DataFrame().assign([kafka.TopicPartition("no", 0)])
    `,
    ),
  ).toEqual([
    "bus.py#a publishes shop.paid",
    "bus.py#b publishes old.shop.paid",
    "bus.py#c listens old",
    "bus.py#c listens shop.paid (pattern-match)",
    "bus.py#d listens shop.paid (pattern-match)",
    "bus.py#e listens audit",
  ]);
});

test.each([
  ["confluent_kafka.aio.AIOProducer", ["Kafka"]],
  ["confluent_kafka.TopicPartition", []],
  ["pika.adapters.tornado_connection.TornadoConnection", ["RabbitMQ"]],
  ["pika.ConnectionParameters", []],
])("what %s connects to", async (made, stores) => {
  expect(await entitiesOf("datastore", { "bus.py": `import confluent_kafka, pika\n${made}()\n` })).toEqual(stores);
});

test("a device is no SNS topic, and a node is no Redis channel", async () => {
  expect(
    await relationsOf(
      "publishes listens",
      `
    === bus.py
    import boto3, redis
    def a(): boto3.client("sns").publish(TargetArn="arn:aws:sns:eu:1:news")
    def decoy(): boto3.client("sns").publish(TargetArn="arn:aws:sns:eu:1:endpoint/GCM/shop/42")
    def b(): redis.RedisCluster().spublish("stock", "")
    def c(node): redis.RedisCluster().pubsub().ssubscribe("stock", target_node=node)
    `,
    ),
  ).toEqual(["bus.py#a publishes news", "bus.py#b publishes stock", "bus.py#c listens stock"]);
});

test("a Celery task is an entry, and a channel to those that send it", async () => {
  const files = `
    === shop/__init__.py
    === shop/tasks.py
    from celery import Celery, shared_task
    app = Celery()
    @app.task(name="mail")
    def mail(): ...
    @shared_task
    def bill(): ...
    @print
    def decoy(): ...
    === shop/views.py
    from . import tasks
    def a(): tasks.mail.delay()
    def b(): tasks.bill.s(1).apply_async()
    def c(): tasks.app.send_task("mail")
    def d(): tasks.decoy.delay()
    `;
  expect(await rolesOf("entry", files)).toEqual(["shop/tasks.py#mail (mail)", "shop/tasks.py#bill (shop.tasks.bill)"]);
  expect(await relationsOf("publishes listens", files)).toEqual([
    "shop/tasks.py#mail listens mail",
    "shop/tasks.py#bill listens shop.tasks.bill (conventional-name)",
    "shop/views.py#a publishes mail",
    "shop/views.py#b publishes shop.tasks.bill (conventional-name)",
    "shop/views.py#c publishes mail",
  ]);
});

test("a Celery signature counts where it is sent, and not where it is run in the same process", async () => {
  expect(
    await relationsOf(
      "publishes",
      `
    === tasks.py
    from celery import Celery, chain, group, signature
    app = Celery()
    @app.task(name="a")
    def a(): ...
    @app.task(name="b")
    def b(): ...
    def piped(): (a.s().set(countdown=1) | b.s()).delay()
    def linked(): a.apply_async(link=[b.si()])
    def gathered():
        jobs = []
        jobs.append(a.s())
        group(jobs)()
    def chunked(): a.chunks([], 5).apply_async()
    def named(): signature("far").delay()
    def timed(sender): sender.add_periodic_task(60, b.s())
    def unsent():
        print(a.s())
        b.delay()
    def called(): a.s()(), signature("far")()
    def applied(): chain(a.s(), b.s()).apply()
    def decoy(pool): pool.map(a).delay()
    `,
    ),
  ).toEqual([
    "tasks.py#piped publishes a (sent-nearby)",
    "tasks.py#piped publishes b (sent-nearby)",
    "tasks.py#linked publishes a",
    "tasks.py#linked publishes b (sent-nearby)",
    "tasks.py#gathered publishes a (sent-nearby)",
    "tasks.py#chunked publishes a",
    "tasks.py#named publishes far",
    "tasks.py#timed publishes b (sent-nearby)",
    "tasks.py#unsent publishes b",
  ]);
});

test("Celery's settings give its broker and its schedule", async () => {
  const files = `
    === settings.py
    CELERY_BROKER_URL = "amqp://mq"
    CELERY_RESULT_BACKEND = "redis://cache"
    CELERY_BEAT_SCHEDULE = {"nightly": {"task": "sweep", "schedule": 60}}
    CHORES = {"nightly": {"task": "no", "schedule": 60}}
    === worker.py
    import celery
    def configure(other):
        celery.Celery().conf.update(beat_schedule={"hourly": {"task": "poll"}})
        other.conf.update(broker_url="redis://no", beat_schedule={"hourly": {"task": "no"}})
    `;
  expect(await entitiesOf("datastore", files)).toEqual(["RabbitMQ"]);
  expect(await relationsOf("publishes", files)).toEqual([
    "settings.py#CELERY_BEAT_SCHEDULE publishes sweep",
    "worker.py#configure publishes poll",
  ]);
});
