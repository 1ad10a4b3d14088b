import type { Framework } from "../../rule.ts";
import { angularTemplates } from "./angular-templates.ts";
import { axios } from "./axios.ts";
import { drizzle } from "./drizzle.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify.ts";
import { hono } from "./hono.ts";
import { koa } from "./koa.ts";
import { brokers } from "./messages.ts";
import { mongoose } from "./mongoose.ts";
import { nest } from "./nest.ts";
import { next } from "./next.ts";
import { node } from "./platform.ts";
import { prisma } from "./prisma.ts";
import { httpClients } from "./requests.ts";
import { commander, components, testRunners } from "./roles.ts";
import { sequelize } from "./sequelize.ts";
import { sqlDrivers } from "./sql.ts";
import { typeorm } from "./typeorm.ts";

export const javascriptFrameworks: Framework[] = [
  express,
  fastify,
  hono,
  koa,
  nest,
  next,
  angularTemplates,
  node,
  commander,
  ...components,
  ...testRunners,
  ...httpClients,
  axios,
  prisma,
  typeorm,
  sequelize,
  drizzle,
  mongoose,
  ...sqlDrivers,
  ...brokers,
];
