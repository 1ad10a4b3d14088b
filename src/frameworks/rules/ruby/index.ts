import type { Framework } from "../../rule.ts";
import { activeRecord } from "./active-record.ts";
import { environment, mysql2, pg, redis, sqlite3 } from "./drivers.ts";
import { rails } from "./rails.ts";
import { actionView } from "./rails-views.ts";
import { sinatra } from "./sinatra.ts";
import { minitest, minitestSpecs, rackTest, rspec, rspecGlobals } from "./tests.ts";

export const rubyFrameworks: Framework[] = [
  rails,
  actionView,
  sinatra,
  activeRecord,
  pg,
  mysql2,
  sqlite3,
  redis,
  environment,
  rspec,
  rspecGlobals,
  minitest,
  minitestSpecs,
  rackTest,
];
