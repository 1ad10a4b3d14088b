import type { Framework } from "../../rule.ts";
import { tellingRoutersApart } from "../shared/made-routers.ts";
import { alembic } from "./alembic.ts";
import { boto3, pika, redis } from "./brokers.ts";
import { celery } from "./celery.ts";
import { httpClients } from "./clients.ts";
import { click, typer } from "./commands.ts";
import { conventions } from "./conventions.ts";
import { databaseUrls } from "./database-urls.ts";
import { django } from "./django.ts";
import { djangoMigrations } from "./django-migrations.ts";
import { drivers } from "./drivers.ts";
import { fastapi } from "./fastapi.ts";
import { flask, flaskRestful } from "./flask.ts";
import { kafkaClients } from "./kafka.ts";
import { pydantic } from "./pydantic.ts";
import { restFramework } from "./rest-framework.ts";
import { settingReaders } from "./settings.ts";
import { sqlalchemy } from "./sqlalchemy.ts";
import { argparse, pytest, python, unittest } from "./standard.ts";

export const pythonFrameworks: Framework[] = [
  ...tellingRoutersApart([flask, flaskRestful, fastapi, django, restFramework]),
  click,
  typer,
  argparse,
  celery,
  pytest,
  unittest,
  ...httpClients,
  sqlalchemy,
  databaseUrls,
  alembic,
  djangoMigrations,
  pydantic,
  ...drivers,
  ...kafkaClients,
  pika,
  boto3,
  redis,
  python,
  ...settingReaders,
  ...conventions,
];
