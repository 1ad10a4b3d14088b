import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { entitiesOf, messagesOf } from "../support/services.ts";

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

test("RabbitMQ queues receive what is published to the exchanges that they are bound to", async () => {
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

test("listeners on classes, replies, patterns, streams and the other clients of each broker", async () => {
  expect(
    withoutFiles(
      await messagesOf(`
    === application.properties
    spring.kafka.template.default-topic=usual
    === K.java
    import java.util.regex.Pattern;
    import org.apache.kafka.clients.consumer.*;
    import org.apache.kafka.streams.StreamsBuilder;
    import org.springframework.kafka.annotation.*;
    import org.springframework.kafka.core.KafkaTemplate;
    import org.springframework.messaging.handler.annotation.SendTo;
    @KafkaListener(topics = "asked") class K {
      KafkaTemplate<String, String> template;
      @KafkaHandler @SendTo("answered") String on(String text) { return text; }
      @KafkaListener(topicPartitions = @TopicPartition(topic = "split")) @SendTo("!{result}") void part() {}
      @SendTo("/socket") void lookalike() {}
      void poll() { try (Consumer<String, String> c = new KafkaConsumer<>(null)) { c.subscribe(Pattern.compile("ans.*")); } }
      void stream() { new StreamsBuilder().stream("raw").to("clean"); }
      void send() { template.sendDefault(""); template.executeInTransaction(inside -> inside.send("once", "")); }
    }
    === R.java
    import org.springframework.amqp.core.Queue;
    import org.springframework.amqp.rabbit.annotation.*;
    import org.springframework.amqp.rabbit.core.RabbitTemplate;
    import org.springframework.context.annotation.Bean;
    @RabbitListener(queues = "#{work.name}") class R {
      @Bean Queue work() { return new Queue("jobs"); }
      @RabbitHandler void on(String text) {}
      void pull(RabbitTemplate template) { template.receiveAndConvert("pulled"); }
      void bind(com.rabbitmq.client.Channel channel) { channel.queueBind(channel.queueDeclare().getQueue(), "logs", ""); }
    }
    === A.java
    import com.amazonaws.services.sns.AmazonSNS;
    import com.amazonaws.services.sqs.AmazonSQS;
    import com.rabbitmq.client.Connection;
    import io.awspring.cloud.sns.core.SnsTemplate;
    import io.awspring.cloud.sqs.operations.SqsTemplate;
    class A {
      void old(AmazonSQS sqs, AmazonSNS sns) { sqs.sendMessage("q1", ""); sqs.receiveMessage("q2"); sns.publish("t1", ""); }
      void spring(SqsTemplate sqs, SnsTemplate sns) { sqs.receive("q3", String.class); sqs.receive(from -> from.queue("q4")); sns.send("t2", null); }
    }
    === L.java
    import io.lettuce.core.RedisClient;
    import org.springframework.data.redis.core.ReactiveRedisTemplate;
    import redis.clients.jedis.Jedis;
    class L {
      void say(RedisClient client) { client.connect().sync().publish("news", ""); }
      void hear(RedisClient client) { client.connectPubSub().reactive().subscribe("news").subscribe("no"); }
      void any(RedisClient client) { client.connectPubSub().async().psubscribe("n*"); }
      void jedis(Jedis jedis) { jedis.psubscribe(null, "ne*"); }
      void spring(ReactiveRedisTemplate<String, String> template) { template.listenToChannel("news"); }
    }`),
    ),
  ).toEqual([
    "A.old listens q2",
    "A.old publishes q1",
    "A.old publishes t1",
    "A.spring listens q3",
    "A.spring listens q4",
    "A.spring publishes t2",
    "K.on listens asked",
    "K.on publishes answered",
    "K.part listens split",
    "K.poll listens answered (pattern-match)",
    "K.send publishes once",
    "K.send publishes usual",
    "K.stream listens raw",
    "K.stream publishes clean",
    "L.any listens news (pattern-match)",
    "L.hear listens news",
    "L.jedis listens news (pattern-match)",
    "L.say publishes news",
    "L.spring listens news",
    "R.bind listens logs",
    "R.on listens jobs",
    "R.pull listens pulled",
  ]);
});
