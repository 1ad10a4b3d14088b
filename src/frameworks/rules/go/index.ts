import type { Framework } from "../../rule.ts";
import { tellingRoutersApart } from "../shared/made-routers.ts";
import { amqp, awsSdk, goRedis } from "./brokers.ts";
import { chi } from "./chi.ts";
import { drivers } from "./drivers.ts";
import { echo } from "./echo.ts";
import { ent } from "./ent.ts";
import { fiber } from "./fiber.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { gorm } from "./gorm.ts";
import { confluentKafka, kafkaGo, sarama } from "./kafka.ts";
import { netHttp } from "./net-http.ts";
import { sqlc } from "./sqlc.ts";
import { cobra, go, testify } from "./standard.ts";

export const goFrameworks: Framework[] = [
  ...tellingRoutersApart([netHttp, gin, chi, echo, gorilla, fiber]),
  cobra,
  go,
  testify,
  gorm,
  ent,
  sqlc,
  ...drivers,
  sarama,
  kafkaGo,
  confluentKafka,
  amqp,
  awsSdk,
  goRedis,
];
