import { expect, test } from "vitest";
import { relationsOf } from "../support/services.ts";

test("each broker's clients publish and listen", async () => {
  expect(
    await relationsOf(
      "publishes listens",
      `
    === kafka.go
    package shop
    import ("github.com/IBM/sarama"; "github.com/segmentio/kafka-go"; ck "github.com/confluentinc/confluent-kafka-go/v2/kafka")
    type sender struct{ writer *kafka.Writer }
    type handler struct{}
    func (handler) ConsumeClaim() {}
    func newSender() *sender { return &sender{writer: &kafka.Writer{Topic: "k1"}} }
    func (s *sender) a() { s.writer.WriteMessages(nil, kafka.Message{Value: nil}) }
    func b() { kafka.NewReader(kafka.ReaderConfig{Topic: "k1"}) }
    func c(p sarama.SyncProducer) { p.SendMessage(&sarama.ProducerMessage{Topic: "k2"}) }
    func d(group sarama.ConsumerGroup) { group.Consume(nil, []string{"k2"}, handler{}) }
    func e(p *ck.Producer) { topic := "k3"; p.Produce(&ck.Message{TopicPartition: ck.TopicPartition{Topic: &topic}}, nil) }
    func f(c *ck.Consumer) { c.SubscribeTopics([]string{"k3"}, nil) }
    === others.go
    package shop
    import (
      "example.com/bus"
      "github.com/aws/aws-sdk-go-v2/aws"
      "github.com/aws/aws-sdk-go-v2/service/sns"
      "github.com/aws/aws-sdk-go-v2/service/sqs"
      amqp "github.com/rabbitmq/amqp091-go"
      "github.com/redis/go-redis/v9"
    )
    func g(ch *amqp.Channel) { q, _ := ch.QueueDeclare("jobs"); ch.PublishWithContext(nil, "", q.Name) }
    func h() { conn, _ := amqp.Dial(""); ch, _ := conn.Channel(); ch.Consume("jobs") }
    func i(c *sqs.Client) {
      found, _ := c.GetQueueUrl(nil, &sqs.GetQueueUrlInput{QueueName: aws.String("mail")})
      c.SendMessage(nil, &sqs.SendMessageInput{QueueUrl: found.QueueUrl})
    }
    func j(c *sns.Client) { c.Publish(nil, &sns.PublishInput{TopicArn: aws.String("arn:aws:sns:eu:1:news")}) }
    func k(c *redis.Client) { c.Publish(nil, "chat", ""); c.Subscribe(nil, "alerts") }
    func decoy() { bus.Publish(nil, "no", "") }
    `,
    ),
  ).toEqual([
    "kafka.go#sender.a publishes k1",
    "kafka.go#b listens k1",
    "kafka.go#c publishes k2",
    "kafka.go#handler.ConsumeClaim listens k2",
    "kafka.go#e publishes k3",
    "kafka.go#f listens k3",
    "others.go#g publishes jobs",
    "others.go#h listens jobs",
    "others.go#i publishes mail",
    "others.go#j publishes news",
    "others.go#k listens alerts",
    "others.go#k publishes chat",
  ]);
});

test("Kafka: a leader's connection, a topic for each message, and Confluent's regular expressions", async () => {
  expect(
    await relationsOf(
      "publishes listens",
      `
    === kafka.go
    package shop
    import ("github.com/segmentio/kafka-go"; ck "github.com/confluentinc/confluent-kafka-go/v2/kafka")
    func both(w *kafka.Writer) { w.WriteMessages(nil, kafka.Message{Topic: "orders"}, kafka.Message{Topic: "reorders"}) }
    func read() { conn, _ := kafka.DialLeader(nil, "tcp", "", "audit", 0); conn.ReadBatch(1, 2) }
    func decoy() { conn, _ := kafka.DialLeader(nil, "tcp", "", "no", 0); conn.ReadPartitions() }
    func prefix(c *ck.Consumer) { c.SubscribeTopics([]string{"^order", "plain"}, nil) }
    func suffix(c *ck.Consumer) { c.Subscribe("^r.*ders$", nil) }
    func intricate(c *ck.Consumer) { c.Subscribe("^[a-z]+", nil) }
    `,
    ),
  ).toEqual([
    "kafka.go#both publishes orders",
    "kafka.go#both publishes reorders",
    "kafka.go#read listens audit",
    "kafka.go#prefix listens orders (pattern-match)",
    "kafka.go#prefix listens plain",
    "kafka.go#suffix listens reorders (pattern-match)",
  ]);
});

test("an AWS client behind an interface, an embedded AMQP channel, and direct reply-to", async () => {
  expect(
    await relationsOf(
      "publishes listens",
      `
    === bus.go
    package shop
    import (
      "github.com/aws/aws-sdk-go-v2/aws"
      "github.com/aws/aws-sdk-go-v2/service/sns"
      "github.com/aws/aws-sdk-go-v2/service/sqs"
      amqp "github.com/rabbitmq/amqp091-go"
    )
    type inbox interface{ ReceiveMessage(any, *sqs.ReceiveMessageInput) }
    type link struct{ *amqp.Channel }
    func poll(in inbox) { in.ReceiveMessage(nil, &sqs.ReceiveMessageInput{QueueUrl: aws.String("https://sqs/1/jobs")}) }
    func send(c *sqs.Client) {
      found, _ := c.GetQueueUrl(nil, &sqs.GetQueueUrlInput{QueueName: aws.String("mail")}, func(*sqs.Options) {})
      url := aws.ToString(found.QueueUrl)
      c.SendMessage(nil, &sqs.SendMessageInput{QueueUrl: &url})
    }
    func work(l link) { l.Consume("tasks"); l.Consume("amq.rabbitmq.reply-to") }
    func decoy(queues *sqs.Client, topics *sns.Client) {
      queues.DeleteMessage(nil, &sqs.DeleteMessageInput{QueueUrl: aws.String("no")})
      topics.Publish(nil, &sns.PublishInput{PhoneNumber: aws.String("1")})
    }
    `,
    ),
  ).toEqual(["bus.go#poll listens jobs", "bus.go#send publishes mail", "bus.go#work listens tasks"]);
});
