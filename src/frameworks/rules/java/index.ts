import type { Framework } from "../../rule.ts";
import { awsSdk, springCloudAws } from "./aws.ts";
import { declaredClients, feign, javaHttp, springClients } from "./http-clients.ts";
import { jaxRs } from "./jaxrs.ts";
import { jdbc, springJdbc } from "./jdbc.ts";
import { jpa } from "./jpa.ts";
import { kafka, springKafka } from "./kafka.ts";
import { myBatis } from "./mybatis.ts";
import { amqpClient, springAmqp } from "./rabbitmq.ts";
import { jedis, lettuce, springRedis } from "./redis.ts";
import { springData } from "./spring-data.ts";
import { springFunctions } from "./spring-functions.ts";
import { springWeb } from "./spring-web.ts";
import { junit, platform, springSettings, testNg } from "./standard.ts";

export const javaFrameworks: Framework[] = [
  platform,
  springSettings,
  junit,
  testNg,
  springWeb,
  springFunctions,
  jaxRs,
  springClients,
  declaredClients,
  feign,
  javaHttp,
  jpa,
  springData,
  myBatis,
  jdbc,
  springJdbc,
  kafka,
  springKafka,
  amqpClient,
  springAmqp,
  awsSdk,
  springCloudAws,
  jedis,
  lettuce,
  springRedis,
];
