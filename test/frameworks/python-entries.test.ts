import { expect, test } from "vitest";
import { relationsOf, rolesOf } from "../support/services.ts";

test("commands and main guards are entries", async () => {
  expect(
    await rolesOf(
      "entry",
      `
    === cli.py
    import argparse, click, typer, bot
    @click.group()
    def cli(): ...
    @cli.command()
    def sync_all(): ...
    app = typer.Typer()
    @app.command("ls")
    def show(): ...
    @bot.command()
    def decoy(): ...
    def add(args): ...
    def parse():
        parser = argparse.ArgumentParser()
        parser.add_subparsers().add_parser("add").set_defaults(func=add)
        return parser.parse_args()
    def main(args): ...
    if __name__ == "__main__":
        main(parse())
    === shop/management/commands/prune.py
    from django.core.management.base import BaseCommand
    class Command(BaseCommand):
        def handle(self): ...
    `,
    ),
  ).toEqual([
    "cli.py#cli (cli)",
    "cli.py#sync_all (sync-all)",
    "cli.py#show (ls)",
    "cli.py#add (add)",
    "cli.py#parse",
    "cli.py",
    "cli.py#main",
    "shop/management/commands/prune.py#Command.handle (prune)",
  ]);
});

test("tests are those that pytest and unittest collect", async () => {
  expect(
    await rolesOf(
      "test",
      `
    === test_cart.py
    import pytest, unittest
    def test_total():
        def test_inner(): ...
    @pytest.fixture
    def test_data(): ...
    class TestCart:
        def test_add(self): ...
    class Helper:
        def test_nothing(self): ...
    class Old(unittest.TestCase):
        def setUp(self): ...
        def testRemove(self): ...
    === db.py
    def test_connection(): ...
    `,
    ),
  ).toEqual(["test_cart.py#test_total", "test_cart.py#TestCart.test_add", "test_cart.py#Old.testRemove"]);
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
