import { expect, test } from "vitest";
import { entitiesOf, relationsOf } from "../support/services.ts";

test("GORM: a struct is a model by its use, or by embedding gorm.Model itself", async () => {
  const files = `
    === db.go
    package shop
    import ("gorm.io/driver/postgres"; "gorm.io/gorm")
    type Base struct{ gorm.Model }
    type Person struct{ Base }
    type OrderItem struct{ gorm.Model }
    type Log struct{ ID int }
    func (Log) TableName() string { return "audit" }
    type Total struct{ Sum int }
    type View struct{ Person }
    func open() {
      db, _ := gorm.Open(postgres.Open(""))
      db.AutoMigrate(&Person{})
    }
    func list(db *gorm.DB) { var logs []Log; db.Where("x").Find(&logs) }
    func sum(db *gorm.DB) { var total Total; db.Model(&Log{}).Scan(&total) }
    func named(db *gorm.DB) { db.Table("old o").Delete(&Total{}) }
    func add(db *gorm.DB, log *Log) { db.Create(log) }
    func raw(db *gorm.DB) { db.Raw("SELECT * FROM sums").Scan(&Total{}) }
    `;
  expect(await entitiesOf("table", files)).toEqual([
    "audit",
    "old",
    "order_items (conventional-name)",
    "people (conventional-name)",
    "sums",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
  expect(await relationsOf("reads writes", files)).toEqual([
    "db.go#list reads audit",
    "db.go#sum reads audit",
    "db.go#named writes old",
    "db.go#add writes audit",
    "db.go#raw reads sums",
  ]);
});

test("SQL counts where a driver is given it, and settings go by name", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `
    === db.go
    package shop
    import ("context"; "database/sql"; "os"; "github.com/jackc/pgx/v5/pgxpool"; "github.com/jmoiron/sqlx")
    type DBTX interface { QueryContext(context.Context, string, ...any) (*sql.Rows, error) }
    type Shell interface { Exec(string) error }
    const listD = "SELECT * FROM d"
    func a() {
      db, _ := sql.Open("mysql", os.Getenv("DSN"))
      tx, _ := db.Begin()
      tx.ExecContext(nil, "DELETE FROM a")
    }
    func b(db *sqlx.DB) { db.GetContext(nil, nil, "SELECT * " + "FROM b") }
    func c(pool *pgxpool.Pool) { pool.Exec(nil, "UPDATE c SET x = 1") }
    func d(db DBTX) { db.QueryContext(nil, listD) }
    func decoy(shell Shell, statement *sql.Stmt) { shell.Exec("DELETE FROM e"); statement.Exec("DELETE FROM f") }
    `,
    ),
  ).toEqual(["db.go#a reads DSN", "db.go#a writes a", "db.go#b reads b", "db.go#c writes c", "db.go#d reads d"]);
});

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

test("GORM's generic queries are about their type argument", async () => {
  expect(
    await relationsOf(
      "reads writes",
      `
      === store.go
      package store
      import ("context"; "gorm.io/gorm")
      type Order struct { Total int }
      func (Order) TableName() string { return "sales" }
      func show(ctx context.Context, db *gorm.DB) { gorm.G[Order](db).Where("id = ?", 1).First(ctx) }
      func add(ctx context.Context, db *gorm.DB) { gorm.G[Order](db, nil).Create(ctx, &Order{}) }
      func clear(ctx context.Context, db *gorm.DB) { gorm.G[any](db).Exec(ctx, "DELETE FROM carts") }
      `,
    ),
  ).toEqual(["store.go#show reads sales", "store.go#add writes sales", "store.go#clear writes carts"]);
});

test("the query is found behind sqlx's rewriting, and in a database that pgx's stdlib opens", async () => {
  const files = `
    === db.go
    package shop
    import ("example.com/text"; "github.com/jackc/pgx/v5/stdlib"; "github.com/jmoiron/sqlx")
    func a(db *sqlx.DB) { db.Exec(sqlx.Rebind(sqlx.DOLLAR, "DELETE FROM a")); db.Exec(db.Rebind("DELETE FROM b")) }
    func c(db *sqlx.DB) { query, values, _ := db.BindNamed("DELETE FROM c", nil); db.Exec(query, values...) }
    func d() { stdlib.OpenDBFromPool(nil).Exec("INSERT INTO d VALUES ($1)", "DELETE FROM value") }
    func decoy(db *sqlx.DB) { db.Exec(text.Rebind(1, "DELETE FROM e")) }
    `;
  expect(await relationsOf("writes", files)).toEqual([
    "db.go#a writes a",
    "db.go#a writes b",
    "db.go#c writes c",
    "db.go#d writes d",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
});

test.each([
  ["github.com/jackc/pgx/v5", "ConnectWithOptions", "PostgreSQL"],
  ["github.com/rabbitmq/amqp091-go", "DialTLS_ExternalAuth", "RabbitMQ"],
  ["github.com/redis/go-redis/v9", "NewFailoverClusterClient", "Redis"],
])("%s connects by %s", async (path, call, product) => {
  const using = (from) => `
    === db.go
    package shop
    import client "${from}"
    func open() { client.${call}() }
    `;
  expect(await entitiesOf("datastore", using(path))).toEqual([product]);
  expect(await entitiesOf("datastore", using("example.com/client"))).toEqual([]);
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
