import type { Framework } from "../../rule.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";
import { diesel } from "./diesel.ts";
import { rocket } from "./rocket.ts";
import { sqlDrivers } from "./sql.ts";
import { standard } from "./standard.ts";

export const rustFrameworks: Framework[] = [standard, axum, actix, rocket, diesel, ...sqlDrivers];
