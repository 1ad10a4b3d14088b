import type { Framework } from "../../rule.ts";
import { android } from "./android.ts";
import { awsSdk, springCloudAws } from "./aws.ts";
import { declaredClients, feign, javaHttp, springClients } from "./http-clients.ts";
import { jaxRs } from "./jaxrs.ts";
import { jdbc, springJdbc } from "./jdbc.ts";
import { jpa } from "./jpa.ts";
import { kafka, springKafka } from "./kafka.ts";
import { ktor, ktorClient } from "./ktor.ts";
import { myBatis } from "./mybatis.ts";
import { amqpClient, springAmqp } from "./rabbitmq.ts";
import { jedis, lettuce, springRedis } from "./redis.ts";
import { springData } from "./spring-data.ts";
import { springFunctions } from "./spring-functions.ts";
import { springRouter } from "./spring-router.ts";
import { springWeb } from "./spring-web.ts";
import { junit, kotest, kotlinTest, platform, springSettings, testNg } from "./standard.ts";

export const javaFrameworks: Framework[] = [
  platform,
  springSettings,
  junit,
  testNg,
  kotlinTest,
  kotest,
  android,
  springWeb,
  springFunctions,
  springRouter,
  ktor,
  ktorClient,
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
