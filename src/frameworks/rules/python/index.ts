import type { Framework } from "../../rule.ts";
import { fastapi } from "./fastapi.ts";
import { kafkaPython } from "./kafka.ts";
import { sqlalchemy } from "./sqlalchemy.ts";
import { environment, sqlite3 } from "./standard.ts";

export const pythonFrameworks: Framework[] = [fastapi, sqlalchemy, sqlite3, environment, kafkaPython];
