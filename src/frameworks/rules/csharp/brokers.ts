import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { store } from "../../emit/data.ts";
import { binds, listens, publishes, routingOf } from "../../emit/messages.ts";
import { listensToMarked } from "../../emit/topics.ts";
import { arg, codeOf, itemsOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { plain, type Textual } from "../../text.ts";
import { withAsync } from "./attributes.ts";

const KAFKA = "Confluent.Kafka";

/** A topic is given by its name, or as the first argument of a partition. */
const topicsIn = (term: TracedValues): Textual =>
  itemsOf(term).flatMap((each) =>
    textsOf(originsOf([each]).find(({ name }) => name.startsWith("TopicPartition"))?.args[0] ?? [each]),
  );

const kafka: Framework = {
  id: "confluent-kafka-dotnet",
  label: "Confluent.Kafka",
  docs: "https://docs.confluent.io/kafka-clients/dotnet/current/overview.html",
  uses: [KAFKA],
  rules: [
    { id: "connection", call: "ProducerBuilder ConsumerBuilder", from: KAFKA, emit: store("Kafka") },
    {
      id: "publish",
      call: withAsync("Produce"),
      from: KAFKA,
      on: /Producer/,
      emit: publishes("Kafka", { channel: (site) => topicsIn(arg(0, "topic")(site)) }),
    },
    {
      id: "listen",
      call: "Subscribe Assign",
      from: KAFKA,
      on: /Consumer/,
      emit: listensToMarked((site) => topicsIn(arg(0)(site))),
    },
  ],
};

const RABBIT = "RabbitMQ.Client";
const onChannel = /(Model|Channel)/;

const rabbitMq: Framework = {
  id: "rabbitmq-dotnet",
  label: "RabbitMQ.Client",
  docs: "https://www.rabbitmq.com/client-libraries/dotnet-api-guide",
  uses: [RABBIT],
  rules: [
    {
      id: "connection",
      call: withAsync("CreateConnection"),
      from: RABBIT,
      on: /ConnectionFactory/,
      emit: store("RabbitMQ"),
    },
    {
      id: "publish",
      call: withAsync("BasicPublish"),
      from: RABBIT,
      on: onChannel,
      emit: publishes("RabbitMQ", {
        channel: (site) => routingOf(arg(0, "exchange")(site), arg(1, "routingKey")(site)),
      }),
    },
    {
      id: "listen",
      call: withAsync("BasicConsume BasicGet"),
      from: RABBIT,
      on: onChannel,
      emit: listens("RabbitMQ", { channel: arg(0, "queue") }),
    },
    {
      id: "bind",
      call: withAsync("QueueBind"),
      from: RABBIT,
      on: onChannel,
      emit: binds({ queue: arg(0, "queue"), exchange: arg(1, "exchange"), key: arg(2, "routingKey") }),
    },
  ],
};

const SERVICE_BUS = "Azure.Messaging.ServiceBus";
const destination = arg(0, "queueOrTopicName", "queueName", "topicName");

const serviceBus: Framework = {
  id: "azure-service-bus",
  label: "Azure Service Bus",
  docs: "https://learn.microsoft.com/dotnet/api/overview/azure/messaging.servicebus-readme",
  uses: [SERVICE_BUS],
  rules: [
    // A sender is for one queue or topic, and is often kept in a field far from where it sends.
    {
      id: "publish",
      call: "CreateSender",
      from: SERVICE_BUS,
      on: /ServiceBusClient/,
      emit: publishes("Service Bus", { channel: destination }),
    },
    {
      id: "listen",
      call: "CreateProcessor CreateSessionProcessor CreateReceiver",
      from: SERVICE_BUS,
      on: /ServiceBusClient/,
      emit: listens("Service Bus", { channel: destination }),
    },
  ],
};

const MASS_TRANSIT = "MassTransit";

/** MassTransit routes by a message's type. Services often keep their own copies of it, so its name stands for it. */
const typesIn = (term: TracedValues): string[] =>
  term.flatMap((each) => codeOf([each])[0]?.name ?? /(\w+)\(\)$/.exec(each.paths[0] ?? "")?.[1] ?? []);

function messageOf({ typeArguments, args }: Site): Textual {
  const types = typesIn(typeArguments[0] ?? args[0] ?? []).filter((name) => !/^(object|Adapt|Map)$/.test(name));
  const converted = originsOf(args[0] ?? []).flatMap((made) => typesIn(made.typeArguments[0] ?? []));
  return [types, converted].find((each) => each.length > 0) ?? textsOf(args[0]);
}

const consumed = (consumer: Code): Detection[] =>
  consumer.members
    .filter(({ name }) => name === "Consume")
    .flatMap((method) =>
      typesIn(method.parameters[0]?.type.flatMap(({ typeArguments }) => typeArguments[0] ?? []) ?? []).map(
        (name): Detection => ({
          is: "message",
          direction: "listens",
          broker: "MassTransit",
          name: plain(name),
          by: method,
        }),
      ),
    );

const massTransit: Framework = {
  id: "masstransit",
  label: "MassTransit",
  docs: "https://masstransit.io/documentation/concepts/consumers",
  uses: [MASS_TRANSIT],
  rules: [
    {
      id: "publish",
      call: "Publish Send",
      from: MASS_TRANSIT,
      on: /(IPublishEndpoint|ISendEndpoint|IBus|IBusControl|ConsumeContext|GetSendEndpoint)\(\)\.\w+$/,
      emit: publishes("MassTransit", { channel: messageOf }),
    },
    { id: "listen", extends: `${MASS_TRANSIT}.IConsumer`, emit: consumed },
  ],
};

export const brokers: Framework[] = [kafka, rabbitMq, serviceBus, massTransit];
