import { Limit } from "../../../model/limits.ts";
import type { Site, Traced, TracedValues } from "../../../model/linked.ts";
import type { Detection, Handler } from "../../detections.ts";
import { store } from "../../emit/data.ts";
import { binds, globPattern, listens, publishes, routingOf } from "../../emit/messages.ts";
import {
  arg,
  decorated,
  either,
  handler,
  handlersOf,
  itemsOf,
  memberOf,
  originsOf,
  type Pick,
  property,
} from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";

/** The other calls of one name, in the same file, on the client that a call is on. */
function siblings(site: Site, name: string): Site[] {
  const made = new Set(originsOf(site.receiver).map(({ key }) => key));
  const { file, owner } = site;
  const isSame = (other: Site): boolean =>
    made.size > 0 ? originsOf(other.receiver).some(({ key }) => made.has(key)) : other.owner === owner;
  return [file, ...file.symbols].flatMap(({ sites }) => sites.filter((each) => each.name === name && isSame(each)));
}

const option = (name: string): Pick => property(arg(0), name);

const KAFKA = ["kafkajs", "@confluentinc/kafka-javascript"];

const kafkajs: Framework = {
  id: "kafkajs",
  label: "KafkaJS",
  docs: "https://kafka.js.org/docs/producing",
  uses: KAFKA,
  rules: [
    { id: "connect", call: "Kafka", from: KAFKA, emit: store("Kafka") },
    { id: "publish", call: "send", from: KAFKA, emit: publishes("Kafka", { channel: option("topic") }) },
    {
      id: "publish",
      call: "sendBatch",
      from: KAFKA,
      emit: (site, program) =>
        itemsOf(option("topicMessages")(site)).flatMap((batch) =>
          publishes("Kafka", { channel: () => batch.member("topic") })(site, program),
        ),
    },
    {
      id: "listen",
      call: "subscribe",
      from: KAFKA,
      emit: listens("Kafka", {
        channel: either(option("topics"), option("topic")),
        handler: (site) => handlersOf(siblings(site, "run").flatMap(property(arg(0), "eachMessage", "eachBatch"))),
      }),
    },
  ],
};

const AMQP = ["amqplib", "amqp-connection-manager"];

/** The call of `assertQueue` whose answer a value is read from. */
const assertionOf = (value: Traced): Site | undefined =>
  [...originsOf([value]), value.handedBy].find((call) => call?.name === "assertQueue");

const queue: Pick = (site) => arg(0)(site).flatMap((each) => assertionOf(each)?.args[0] ?? each);

const bindsQueue = binds({ queue, exchange: arg(1), key: arg(2) });

/** Only the answer of `assertQueue` ties a queue with no name to its consumer. */
const bind: Emit<Site> = (site, program) => {
  const asserted = (call: Site): object | undefined => arg(0)(call).map(assertionOf).find(Boolean)?.key;
  const consumers = asserted(site) ? siblings(site, "consume").filter((each) => asserted(each) === asserted(site)) : [];
  const handlers = handlersOf(consumers.flatMap(arg(1)));
  return bindsQueue(site, program).flatMap((each): Detection[] =>
    each.is === "message" && handlers.length > 0
      ? handlers.map(({ code, fallbacks }) => ({ ...each, by: code, fallbacks }))
      : [each],
  );
};

const amqplib: Framework = {
  id: "amqplib",
  label: "amqplib",
  docs: "https://github.com/amqp-node/amqplib#readme",
  uses: AMQP,
  callbacks: "connect:2 createChannel:2 createConfirmChannel:2 assertQueue:2",
  rules: [
    { id: "connect", call: "connect", from: AMQP, emit: store("RabbitMQ") },
    { id: "publish", call: "sendToQueue", from: AMQP, emit: publishes("RabbitMQ", { channel: queue }) },
    {
      id: "publish",
      call: "publish",
      from: AMQP,
      emit: publishes("RabbitMQ", { channel: ({ args }) => routingOf(args[0], args[1]) }),
    },
    {
      id: "listen",
      call: "consume",
      from: AMQP,
      emit: listens("RabbitMQ", { channel: queue, handler: handler(arg(1)) }),
    },
    { id: "bind", call: "bindQueue", from: AMQP, emit: bind },
  ],
};

const SQS = ["@aws-sdk/client-sqs", "aws-sdk.SQS", "aws-sdk/clients/sqs"];
const SNS = ["@aws-sdk/client-sns", "aws-sdk.SNS", "aws-sdk/clients/sns"];

const aws: Framework = {
  id: "aws-sdk",
  label: "AWS SDK",
  docs: "https://github.com/aws/aws-sdk-js-v3/blob/main/clients/client-sqs/src/commands/SendMessageCommand.ts",
  uses: ["@aws-sdk/client-sqs", "@aws-sdk/client-sns", "aws-sdk", "sqs-consumer"],
  rules: [
    {
      id: "publish",
      call: "sendMessage sendMessageBatch SendMessageCommand SendMessageBatchCommand",
      from: SQS,
      emit: publishes("SQS", { channel: option("QueueUrl") }),
    },
    {
      id: "listen",
      call: "receiveMessage ReceiveMessageCommand",
      from: SQS,
      emit: listens("SQS", { channel: option("QueueUrl") }),
    },
    {
      id: "listen",
      call: "create Consumer",
      from: "sqs-consumer",
      emit: listens("SQS", {
        channel: option("queueUrl"),
        handler: handler(property(arg(0), "handleMessage", "handleMessageBatch")),
      }),
    },
    {
      id: "publish",
      call: "publish publishBatch PublishCommand PublishBatchCommand",
      from: SNS,
      emit: publishes("SNS", { channel: option("TopicArn") }),
    },
    {
      id: "listen",
      call: "subscribe SubscribeCommand",
      from: SNS,
      // These sign up a person or a device, and the program hears nothing.
      where: (site) => !/^(email|sms|application)/.test(stringOf(option("Protocol")(site)) ?? ""),
      emit: listens("SNS", { channel: option("TopicArn") }),
    },
  ],
};

const REDIS = ["redis", "@redis/client", "ioredis"];

/** ioredis takes any number of channels, and then a function that only hears how subscribing went. */
const subscribed = (site: Site): TracedValues[] => site.args.filter((each) => !each.some(({ code }) => code));

function redisListener(site: Site): Handler[] {
  const event = `${/^([ps])subscribe$/i.exec(site.name)?.[1] ?? ""}message`;
  const heard = siblings(site, "on").filter(({ args }) => args[0]?.[0]?.literal === event);
  const isIoredis = site.paths.some((path) => path.startsWith("ioredis"));
  return handlersOf(heard.length > 0 || isIoredis ? heard.flatMap(arg(1)) : arg(1)(site));
}

const redis: Framework = {
  id: "redis",
  label: "Redis",
  docs: "https://github.com/redis/node-redis/blob/master/docs/pub-sub.md",
  uses: REDIS,
  rules: [
    { id: "connect", call: "createClient createCluster ioredis Redis Cluster", from: REDIS, emit: store("Redis") },
    { id: "publish", call: "publish sPublish spublish", from: REDIS, emit: publishes("Redis", { channel: arg(0) }) },
    {
      id: "listen",
      call: "subscribe sSubscribe ssubscribe pSubscribe psubscribe",
      from: REDIS,
      emit(site, program) {
        const count = site.paths.some((path) => path.startsWith("ioredis")) ? subscribed(site).length : 1;
        const pattern = site.name.startsWith("p") ? globPattern : undefined;
        return site.args
          .slice(0, count)
          .flatMap((_, at) => listens("Redis", { channel: arg(at), handler: redisListener, pattern })(site, program));
      },
    },
  ],
};

const BULL = ["bullmq", "bull", "@nestjs/bullmq", "@nestjs/bull"];
const ON_QUEUE = /(Queue|^bull)\(\)\.\w+$/;

/** The name that a queue was made or injected with. */
const queueName: Pick = ({ receiver }) =>
  receiver.some(({ calls }) => calls.length > 0) ? originsOf(receiver).flatMap(arg(0)) : receiver;

/** A worker's queue, which may be named as `queue.name`. */
const workedOn: Pick = (site) =>
  arg(0)(site).flatMap((each) =>
    each.paths.includes("bullmq.Queue().name") ? originsOf([each]).flatMap(arg(0)) : each,
  );

const FLOW_DEPTH = new Limit(8, "nested jobs in a BullMQ flow");

/** The jobs of a flow, each of which names its queue. */
const jobsIn = (flows: TracedValues, depth = 0): TracedValues =>
  itemsOf(flows).flatMap((job) =>
    job.entries && !FLOW_DEPTH.isPassedBy(depth + 1) ? [job, ...jobsIn(job.member("children"), depth + 1)] : [],
  );

/** A processor's `process` method, or those that are marked `@Process`. */
function processors(site: Site): Handler[] {
  const isMarked = ({ name }: Site): boolean => name === "Process";
  const methods = site.decorates?.members.filter((each) => each.name === "process" || each.decorators.some(isMarked));
  return methods?.length ? methods.map((code) => ({ code })) : decorated(site);
}

const bullmq: Framework = {
  id: "bullmq",
  label: "BullMQ",
  docs: "https://docs.bullmq.io/guide/queues",
  uses: BULL,
  rules: [
    { id: "connect", call: "Queue Worker bull forRoot forRootAsync", from: BULL, emit: store("Redis") },
    {
      id: "publish",
      call: "add addBulk upsertJobScheduler",
      from: BULL,
      on: ON_QUEUE,
      emit: publishes("BullMQ", { channel: queueName }),
    },
    {
      id: "publish",
      call: "add addBulk",
      from: "bullmq.FlowProducer",
      emit: (site, program) =>
        jobsIn(arg(0)(site)).flatMap((job) =>
          publishes("BullMQ", { channel: () => job.member("queueName") })(site, program),
        ),
    },
    {
      id: "listen",
      call: "Worker",
      from: BULL,
      emit: listens("BullMQ", { channel: workedOn, handler: handler(arg(1)) }),
    },
    {
      id: "listen",
      call: "process",
      from: BULL,
      on: ON_QUEUE,
      emit: listens("BullMQ", { channel: queueName, handler: handler(arg(-1)) }),
    },
    {
      id: "listen",
      call: "Processor",
      from: BULL,
      emit: listens("BullMQ", {
        channel: (site) => arg(0)(site).flatMap((each) => (each.entries ? memberOf([each], "name") : each)),
        handler: processors,
      }),
    },
  ],
};

export const brokers: Framework[] = [kafkajs, amqplib, aws, redis, bullmq];
