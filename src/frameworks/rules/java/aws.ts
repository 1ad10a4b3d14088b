import type { Site } from "../../../model/linked.ts";
import { listens, publishes } from "../../emit/messages.ts";
import { arg, decorated } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { attribute, configured, isFunction, isString } from "./picks.ts";

const AWS = ["software.amazon.awssdk.services", "com.amazonaws.services"];

const isSetter = ({ args }: Site): boolean => args.length === 1;

export const awsSdk: Framework = {
  id: "aws-sdk-java",
  label: "AWS SDK",
  docs: "https://docs.aws.amazon.com/sdk-for-java/latest/developer-guide/examples-sqs-messages.html",
  uses: AWS,
  callbacks: "sendMessage sendMessageBatch receiveMessage publish publishBatch",
  rules: [
    {
      id: "publish",
      call: "queueUrl withQueueUrl setQueueUrl",
      from: AWS,
      on: /\.(SendMessage(Batch)?Request\b|sendMessage(Batch)?\(…\))/,
      where: isSetter,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "queueUrl withQueueUrl setQueueUrl",
      from: AWS,
      on: /\.(ReceiveMessageRequest\b|receiveMessage\(…\))/,
      where: isSetter,
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "topicArn withTopicArn setTopicArn",
      from: AWS,
      on: /\.(Publish(Batch)?Request\b|publish(Batch)?\(…\))/,
      where: isSetter,
      emit: publishes("SNS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "sendMessage sendMessageBatch SendMessageRequest",
      from: "com.amazonaws.services.sqs",
      on: /AmazonSQS|SendMessageRequest$/,
      where: ({ args }) => args.length > 1,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "receiveMessage ReceiveMessageRequest",
      from: "com.amazonaws.services.sqs",
      on: /AmazonSQS|ReceiveMessageRequest$/,
      where: ({ args }) => isString(args[0]),
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "publish PublishRequest",
      from: "com.amazonaws.services.sns",
      on: /AmazonSNS|PublishRequest$/,
      where: ({ args }) => args.length > 1,
      emit: publishes("SNS", { channel: arg(0) }),
    },
  ],
};

const CLOUD = ["io.awspring.cloud", "org.springframework.cloud.aws"];
const namesDestination = ({ args }: Site): boolean => args.length > 1 && !isFunction(args[0]);

export const springCloudAws: Framework = {
  id: "spring-cloud-aws",
  label: "Spring Cloud AWS",
  docs: "https://github.com/awspring/spring-cloud-aws/blob/main/docs/src/main/asciidoc/sqs.adoc",
  uses: CLOUD,
  callbacks: "send sendAsync receive receiveMany",
  rules: [
    {
      id: "listen",
      call: "SqsListener",
      from: CLOUD,
      emit: listens("SQS", { channel: configured(attribute("queueNames")), handler: decorated }),
    },
    {
      id: "publish",
      call: "send sendAsync sendMany convertAndSend",
      from: CLOUD,
      on: /\.(Sqs(Template|(Async)?Operations)|QueueMessagingTemplate)\b/,
      where: namesDestination,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "queue",
      from: CLOUD,
      on: /\.send(Async)?\(…\)/,
      emit: publishes("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "receive receiveMany receiveAsync receiveManyAsync",
      from: CLOUD,
      on: /\.Sqs(Template|(Async)?Operations)\b/,
      where: ({ args }) => isString(args[0]),
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "listen",
      call: "queue",
      from: CLOUD,
      on: /\.receive(Many)?\(…\)/,
      emit: listens("SQS", { channel: arg(0) }),
    },
    {
      id: "publish",
      call: "send convertAndSend sendNotification",
      from: CLOUD,
      on: /\.(Sns(Template|Operations)|NotificationMessagingTemplate)\b/,
      // With a message and a subject alone, it goes to the default topic.
      where: (site) =>
        namesDestination(site) &&
        !(site.name === "sendNotification" && site.args.length === 2 && isString(site.args[1])),
      emit: publishes("SNS", { channel: arg(0) }),
    },
  ],
};
