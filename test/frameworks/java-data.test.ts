import { expect, test } from "vitest";
import { entitiesOf, messagesOf, sortedRelationsOf } from "../support/services.ts";

const MODELS = `
    === M.java
    import jakarta.persistence.*;
    @Entity @Table(name = "orders") class Order { @JoinTable(name = "order_tags") Object tags; }
    @Entity class RushOrder extends Order {}
    @Entity class LineItem {}
    @MappedSuperclass class Base {}
    === N.java
    import com.acme.Entity;
    @Entity class Lookalike {}`;

test("JPA entities have the table that they name, their root's, or the conventional one", async () => {
  expect(await entitiesOf("table", MODELS)).toEqual(["LineItem (conventional-name)", "order_tags", "orders"]);
  expect(
    await entitiesOf("table", `${MODELS}\n    === B.java\n    import org.springframework.boot.SpringApplication;`),
  ).toEqual(["line_item (conventional-name)", "order_tags", "orders"]);
});

test("an entity manager reads and writes by class, by object and by query", async () => {
  expect(
    await sortedRelationsOf(
      "reads writes",
      `${MODELS}
    === D.java
    import jakarta.persistence.EntityManager;
    class D {
      EntityManager em; java.util.List<Order> list;
      void find() { em.find(Order.class, 1); }
      void add(RushOrder order) { em.persist(order); }
      void query() { em.createQuery("select i from LineItem i join i.order o where o.note = 'from Order'"); }
      void purge() { em.createQuery("delete from Order o"); }
      void raw() { em.createNativeQuery("select * from audit"); }
      void lookalike(Order order) { list.remove(order); }
    }`,
    ),
  ).toEqual([
    "D.java#D.add writes orders",
    "D.java#D.find reads orders",
    "D.java#D.purge writes orders",
    "D.java#D.query reads LineItem (conventional-name)",
    "D.java#D.raw reads audit",
  ]);
});

test("a Spring Data repository's methods, and their callers, read and write its table", async () => {
  expect(
    await sortedRelationsOf(
      "reads writes",
      `${MODELS}
    === R.java
    import org.springframework.data.jpa.repository.*;
    interface Shared<T> extends JpaRepository<T, Long> {}
    interface Orders extends Shared<Order> {
      Order findByNote(String note);
      @Modifying @Query("update Order o set o.note = ''") void clear();
      @Query(value = "select * from archive", nativeQuery = true) Object old();
    }
    interface Fake { void save(Order order); }
    class S {
      Orders orders; Fake fake;
      void add(Order order) { orders.save(order); }
      void look() { orders.findByNote(""); }
      void lookalike(Order order) { fake.save(order); }
    }`,
    ),
  ).toEqual([
    "R.java#Orders.clear writes orders",
    "R.java#Orders.findByNote reads orders",
    "R.java#Orders.old reads archive",
    "R.java#S.add writes orders",
    "R.java#S.look reads orders",
  ]);
});

test("SQL is followed to JDBC through variables, builders and helpers, and settings are read by name", async () => {
  const files = `
    === D.java
    import java.sql.*;
    import org.springframework.jdbc.core.JdbcTemplate;
    class D {
      static final String TABLE = "users";
      JdbcTemplate jdbc; java.util.concurrent.Executor pool;
      void open() { DriverManager.getConnection("jdbc:postgresql://db/x", System.getenv("DB_USER"), System.getenv().get("DB_PASS")); }
      void prepared(Connection c) { String sql = "select * "; sql += "from " + TABLE; c.prepareStatement(sql); }
      void block() { jdbc.update("""
          insert into events
          values (?)"""); }
      void built() { jdbc.queryForList(new StringBuilder("select 1 ").append("from stock").toString()); }
      void viaHelper() { run("delete from carts"); }
      void run(String sql) { jdbc.execute(sql); }
      void lookalike() { pool.execute("select * from no"); System.getProperty("NO"); }
    }`;
  expect(await sortedRelationsOf("reads writes", files)).toEqual([
    "D.java#D.block writes events",
    "D.java#D.built reads stock",
    "D.java#D.open reads DB_PASS",
    "D.java#D.open reads DB_USER",
    "D.java#D.prepared reads users",
    "D.java#D.viaHelper writes carts",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["PostgreSQL"]);
});

test("Kafka topics, in records, constants and settings", async () => {
  expect(
    await messagesOf(`
    === src/main/resources/application.properties
    topics.paid=paid
    === K.java
    import java.util.List;
    import org.apache.kafka.clients.consumer.KafkaConsumer;
    import org.apache.kafka.clients.producer.*;
    import org.springframework.beans.factory.annotation.Value;
    import org.springframework.kafka.annotation.KafkaListener;
    import org.springframework.kafka.core.KafkaTemplate;
    class K {
      static final String PLACED = "order.placed";
      @Value("\${topics.paid}") String paid;
      KafkaTemplate<String, String> template; com.acme.Mailer mailer;
      void plain(Producer<String, String> producer) { var record = new ProducerRecord<>(PLACED, ""); producer.send(record); }
      void poll() { var consumer = new KafkaConsumer<String, String>(null); consumer.subscribe(List.of(PLACED, "other")); }
      void spring() { template.send(paid, ""); }
      @KafkaListener(topics = "\${topics.paid}") void onPaid() {}
      @KafkaListener(topicPattern = "order\\\\..*") void onAny() {}
      void lookalike() { mailer.send("no", ""); }
    }`),
  ).toEqual([
    "K.java#K.onAny listens order.placed (pattern-match)",
    "K.java#K.onPaid listens paid (default-value)",
    "K.java#K.plain publishes order.placed",
    "K.java#K.poll listens order.placed",
    "K.java#K.poll listens other",
    "K.java#K.spring publishes paid (default-value)",
  ]);
});

test("RabbitMQ queues hear what is published to the exchanges that they are bound to", async () => {
  expect(
    await messagesOf(`
    === R.java
    import com.rabbitmq.client.Channel;
    import org.springframework.amqp.core.*;
    import org.springframework.amqp.rabbit.annotation.RabbitListener;
    import org.springframework.amqp.rabbit.core.RabbitTemplate;
    import org.springframework.context.annotation.Bean;
    class R {
      RabbitTemplate template; org.springframework.jms.core.JmsTemplate jms;
      @Bean Queue mail() { return QueueBuilder.durable("mail").build(); }
      @Bean Queue other() { return new Queue("other"); }
      @Bean TopicExchange shop() { return new TopicExchange("shop"); }
      @Bean Binding bound(Queue mail, TopicExchange exchange) { return BindingBuilder.bind(mail).to(exchange).with("order.*"); }
      void placed() { template.convertAndSend("shop", "order.placed", ""); }
      void unheard(TopicExchange injected) { template.convertAndSend(injected.getName(), "user.left", ""); }
      void ambiguous(Queue injected) { template.convertAndSend(injected.getName(), ""); }
      void direct() { template.convertAndSend("jobs", "", message -> message); }
      @RabbitListener(queues = "mail") void onMail() {}
      void raw(Channel channel) { channel.basicPublish("", "jobs", null, null); channel.basicConsume("jobs", true, this::onJob, tag -> {}); }
      void onJob(String tag, Object delivery) {}
      void lookalike() { jms.convertAndSend("no", ""); }
    }
    === S.java
    import org.springframework.amqp.rabbit.annotation.*;
    class S { @RabbitListener(bindings = @QueueBinding(value = @Queue("audit"), exchange = @Exchange(name = "shop"), key = "user.#")) void audit() {} }`),
  ).toEqual([
    "R.java#R.direct publishes jobs",
    "R.java#R.onJob listens jobs",
    "R.java#R.onMail listens shop/order.placed (pattern-match)",
    "R.java#R.placed publishes shop/order.placed",
    "R.java#R.raw publishes jobs",
    "R.java#R.unheard publishes shop/user.left",
    "S.java#S.audit listens shop/user.left (pattern-match)",
  ]);
});

test("SQS queues and SNS topics go by name, without the account", async () => {
  expect(
    await messagesOf(`
    === A.java
    import io.awspring.cloud.sqs.annotation.SqsListener;
    import io.awspring.cloud.sqs.operations.SqsTemplate;
    import software.amazon.awssdk.services.sns.model.PublishRequest;
    import software.amazon.awssdk.services.sqs.SqsClient;
    import software.amazon.awssdk.services.sqs.model.*;
    class A {
      SqsClient sqs; SqsTemplate template;
      void built() { sqs.sendMessage(SendMessageRequest.builder().queueUrl("https://sqs.example/123/jobs").build()); }
      void asked() { String url = sqs.getQueueUrl(b -> b.queueName("jobs")).queueUrl(); sqs.receiveMessage(b -> b.queueUrl(url)); }
      void topic() { PublishRequest.builder().topicArn("arn:aws:sns:eu-west-1:123:alerts").build(); }
      void spring() { template.send(to -> to.queue("mail").payload("")); template.send("texts", ""); }
      @SqsListener("mail") void onMail() {}
      void lookalike() { DeleteMessageRequest.builder().queueUrl("no").build(); }
    }`),
  ).toEqual([
    "A.java#A.asked listens jobs",
    "A.java#A.built publishes jobs",
    "A.java#A.onMail listens mail",
    "A.java#A.spring publishes mail",
    "A.java#A.spring publishes texts",
    "A.java#A.topic publishes alerts",
  ]);
});

test("Redis channels lead to the method that is handed their messages", async () => {
  expect(
    await messagesOf(`
    === R.java
    import org.springframework.data.redis.core.StringRedisTemplate;
    import org.springframework.data.redis.listener.*;
    import org.springframework.data.redis.listener.adapter.MessageListenerAdapter;
    import redis.clients.jedis.*;
    class Chat extends JedisPubSub { public void onMessage(String channel, String text) {} void receive(String text) {} }
    class R {
      void say(JedisPool pool) { try (Jedis jedis = pool.getResource()) { jedis.publish("chat", ""); } }
      void hear(Jedis jedis) { jedis.subscribe(new Chat(), "chat"); }
      void spring(StringRedisTemplate template) { template.convertAndSend("news.eu", ""); }
      void register(RedisMessageListenerContainer container, Chat chat) {
        container.addMessageListener(new MessageListenerAdapter(chat, "receive"), new PatternTopic("news.*"));
      }
      void lookalike(com.acme.Bus bus) { bus.publish("no", ""); }
    }`),
  ).toEqual([
    "R.java#Chat.onMessage listens chat",
    "R.java#Chat.receive listens news.eu (pattern-match)",
    "R.java#R.say publishes chat",
    "R.java#R.spring publishes news.eu",
  ]);
});

test("a RabbitMQ queue keeps the name that it was declared with", async () => {
  expect(
    await messagesOf(`
    === R.java
    import com.rabbitmq.client.Channel;
    class R {
      Channel channel;
      void named() { String queue = channel.queueDeclare("mail", true, false, false, null).getQueue(); channel.basicConsume(queue, null); }
      void bind() { channel.queueBind(channel.queueDeclarePassive("mail").getQueue(), "shop", ""); }
      void send() { channel.basicPublish("shop", "", null, null); }
      void nameless() { String queue = channel.queueDeclare().getQueue(); channel.queueBind(queue, "logs", ""); channel.basicConsume(queue, null); }
      void replies() { channel.basicConsume("amq.rabbitmq.reply-to", null); }
    }`),
  ).toEqual([
    "R.java#R.named listens shop (pattern-match)",
    "R.java#R.nameless listens logs",
    "R.java#R.send publishes shop",
  ]);
});

test("a RabbitTemplate sends to the exchange that it is set to", async () => {
  const files = (more) => `
    === R.java
    import org.springframework.amqp.rabbit.core.RabbitTemplate;
    import org.springframework.context.annotation.Bean;
    class R {
      @Bean RabbitTemplate shop() { RabbitTemplate made = new RabbitTemplate(); made.setExchange("shop"); made.setRoutingKey("any"); return made; }
      ${more}
      void plain() { new RabbitTemplate().convertAndSend("jobs", ""); }
    }
    class S { RabbitTemplate template; void keyed() { template.convertAndSend("paid", ""); } void bare() { template.convertAndSend(""); } }`;
  expect(await messagesOf(files(""))).toEqual([
    "R.java#R.plain publishes jobs",
    "R.java#S.bare publishes shop/any",
    "R.java#S.keyed publishes shop/paid",
  ]);
  expect(await messagesOf(files("@Bean RabbitTemplate other() { return new RabbitTemplate(); }"))).toEqual([
    "R.java#R.plain publishes jobs",
  ]);
});

test("Jedis's RedisClient, and Spring's reactive Redis listeners", async () => {
  const files = `
    === R.java
    import org.springframework.data.redis.core.ReactiveRedisTemplate;
    import org.springframework.data.redis.listener.*;
    import redis.clients.jedis.RedisClient;
    class R {
      void built() { RedisClient.builder().hostAndPort("", 1).build().publish("a", ""); }
      void given(RedisClient client) { client.publish("b", ""); }
      void both(ReactiveRedisTemplate<String, String> template) { template.listenToChannel("a", "b"); }
      void contained(ReactiveRedisMessageListenerContainer container) { container.receive(ChannelTopic.of("a")); }
      void lookalike(com.acme.RedisClient client, com.acme.ListenerContainer container) { client.publish("no", ""); container.receive("no"); }
    }`;
  expect(await messagesOf(files)).toEqual([
    "R.java#R.both listens a",
    "R.java#R.both listens b",
    "R.java#R.built publishes a",
    "R.java#R.contained listens a",
    "R.java#R.given publishes b",
  ]);
  expect(await entitiesOf("datastore", files)).toEqual(["Redis"]);
});
