import type { Framework } from "../../rule.ts";
import { declaredClients, feign, javaHttp, springClients } from "./http-clients.ts";
import { jaxRs } from "./jaxrs.ts";
import { jdbc, springJdbc } from "./jdbc.ts";
import { jpa } from "./jpa.ts";
import { awsSdk, jedis, kafka, springCloudAws, springKafka, springRedis } from "./messaging.ts";
import { amqpClient, springAmqp } from "./rabbitmq.ts";
import { springData } from "./spring-data.ts";
import { springWeb } from "./spring-web.ts";
import { junit, platform, testNg } from "./standard.ts";

export const javaFrameworks: Framework[] = [
  platform,
  junit,
  testNg,
  springWeb,
  jaxRs,
  springClients,
  declaredClients,
  feign,
  javaHttp,
  jpa,
  springData,
  jdbc,
  springJdbc,
  kafka,
  springKafka,
  amqpClient,
  springAmqp,
  awsSdk,
  springCloudAws,
  jedis,
  springRedis,
];
