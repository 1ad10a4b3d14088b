import type { Framework } from "../../rule.ts";
import { express } from "./express.ts";
import { kafkajs } from "./kafka.ts";
import { fetchApi, nodeEnvironment } from "./platform.ts";

export const javascriptFrameworks: Framework[] = [express, fetchApi, nodeEnvironment, kafkajs];
