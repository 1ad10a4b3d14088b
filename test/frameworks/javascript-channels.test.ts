import { expect, test } from "vitest";
import { messagesOf, sortedRelationsOf } from "../support/services.ts";

test("amqplib by callbacks and by promises, and a queue with no name", async () => {
  expect(
    await messagesOf(`
    === bus.js
    const amqp = require("amqplib/callback_api");
    const open = () => amqp.connect((error, link) => link.createChannel((error, channel) => {
      channel.publish("audit", "", body);
      error.publish("no", "", body);
      channel.assertQueue("", {}, (error, made) => {
        channel.bindQueue(made.queue, "audit", "");
        channel.consume(made.queue, onAudit);
      });
    }));
    const later = () =>
      require("amqplib").connect("").then((link) => link.createChannel()).then((channel) => channel.sendToQueue("jobs"));
    const lookalike = (peer) => peer.connect((error, link) => link.publish("no", ""));
    function onAudit() {}
    `),
  ).toEqual(["bus.js#later publishes jobs", "bus.js#onAudit listens audit", "bus.js#open publishes audit"]);
});

test("sqs-consumer, Bull and BullMQ's flows", async () => {
  expect(
    await messagesOf(`
    === bus.js
    import Bull from "bull";
    import { FlowProducer, Queue, Worker } from "bullmq";
    import { Worker as Thread } from "node:worker_threads";
    import { Consumer } from "sqs-consumer";
    import { Consumer as Other } from "other";
    Consumer.create({ queueUrl: "https://sqs.example.com/123/orders", handleMessage: work });
    Other.create({ queueUrl: "no", handleMessage: work });
    const video = new Bull("video");
    video.process("encode", 2, work);
    export const add = () => video.add({});
    export const plan = () => new FlowProducer().add({ queueName: "album", children: [{ queueName: "song" }] });
    new Worker(new Queue("song").name, work);
    new Thread("no.js");
    function work() {}
    `),
  ).toEqual([
    "bus.js#add publishes video",
    "bus.js#plan publishes album",
    "bus.js#plan publishes song",
    "bus.js#work listens orders",
    "bus.js#work listens song",
    "bus.js#work listens video",
  ]);
});

test("Kafka and RabbitMQ", async () => {
  expect(
    await messagesOf(`
    === bus.js
    import { Kafka } from "kafkajs";
    import amqp from "amqplib";
    const kafka = new Kafka({}), consumer = kafka.consumer({});
    export const batch = () => kafka.producer().sendBatch({ topicMessages: [{ topic: "a" }, { topic: "b" }] });
    await consumer.subscribe({ topics: ["a"] });
    await consumer.run({ eachMessage: onA });
    const channel = await (await amqp.connect("")).createChannel();
    export const paid = () => channel.publish("shop", "order.paid", body);
    export const direct = () => channel.sendToQueue("jobs", body);
    const { queue } = await channel.assertQueue("mail");
    channel.bindQueue(queue, "shop", "order.*");
    channel.consume(queue, onMail);
    export const lookalike = (socket) => socket.send({ topic: "no" });
    function onA() {}
    function onMail() {}
    `),
  ).toEqual([
    "bus.js#batch publishes a",
    "bus.js#batch publishes b",
    "bus.js#direct publishes jobs",
    "bus.js#onA listens a",
    "bus.js#onMail listens shop/order.paid (pattern-match)",
    "bus.js#paid publishes shop/order.paid",
  ]);
});

test("SQS, SNS, Redis and BullMQ", async () => {
  expect(
    await messagesOf(`
    === bus.ts
    import AWS from "aws-sdk";
    import { ReceiveMessageCommand } from "@aws-sdk/client-sqs";
    import { PublishCommand } from "@aws-sdk/client-sns";
    import { InjectQueue, Processor } from "@nestjs/bullmq";
    import { Queue, Worker } from "bullmq";
    import Redis from "ioredis";
    import { createClient } from "redis";
    const QueueUrl = \`\${process.env.SQS}/123/jobs\`;
    export const send = () => new AWS.SQS().sendMessage({ QueueUrl });
    export const poll = () => new ReceiveMessageCommand({ QueueUrl });
    export const tell = () => new PublishCommand({ TopicArn: "arn:aws:sns:eu:123:news" });
    export const shout = () => createClient().publish("chat.1", "");
    createClient().pSubscribe("chat.*", onChat);
    const sub = new Redis();
    sub.subscribe("x", "y", () => {});
    sub.on("message", onLetter);
    export const enqueue = () => new Queue("mail").add("welcome", {});
    new Worker("mail", onMail);
    export class Videos {
      constructor(@InjectQueue("video") private readonly queue: Queue) {}
      add() { return this.queue.add("encode", {}); }
    }
    @Processor("video") export class Encoder { process() {} }
    export const lookalike = (store) => store.subscribe("no", onChat) && new Set().add("no");
    function onChat() {}
    function onLetter() {}
    function onMail() {}
    `),
  ).toEqual([
    "bus.ts#Encoder.process listens video",
    "bus.ts#Videos.add publishes video",
    "bus.ts#enqueue publishes mail",
    "bus.ts#onChat listens chat.1 (pattern-match)",
    "bus.ts#onLetter listens x",
    "bus.ts#onLetter listens y",
    "bus.ts#onMail listens mail",
    "bus.ts#poll listens jobs",
    "bus.ts#send publishes jobs",
    "bus.ts#shout publishes chat.1",
    "bus.ts#tell publishes news",
  ]);
});

test("direct reply-to is no queue, and subscribing an email address to a topic is not listening to it", async () => {
  expect(
    await sortedRelationsOf(
      "listens",
      `
    === bus.js
    import { SubscribeCommand } from "@aws-sdk/client-sns";
    import amqp from "amqplib";
    const channel = await (await amqp.connect("")).createChannel();
    channel.consume("replies", onReply);
    channel.consume("amq.rabbitmq.reply-to", onReply);
    export const hook = () => new SubscribeCommand({ TopicArn: "arn:aws:sns:eu:1:news", Protocol: "https" });
    export const signUp = () => new SubscribeCommand({ TopicArn: "arn:aws:sns:eu:1:news", Protocol: "email" });
    function onReply() {}
    `,
    ),
  ).toEqual(["bus.js#hook listens news", "bus.js#onReply listens replies"]);
});
