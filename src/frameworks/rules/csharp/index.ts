import type { Framework } from "../../rule.ts";
import { aspire } from "./aspire.ts";
import { brokers } from "./brokers.ts";
import { controllers } from "./controllers.ts";
import { adoNet, dapper, redis } from "./drivers.ts";
import { efCore } from "./ef-core.ts";
import { httpClient } from "./http-client.ts";
import { minimalApis } from "./minimal-apis.ts";
import { razor } from "./razor.ts";
import { platform, testFrameworks } from "./standard.ts";

export const csharpFrameworks: Framework[] = [
  platform,
  ...testFrameworks,
  controllers,
  minimalApis,
  razor,
  httpClient,
  efCore,
  adoNet,
  dapper,
  redis,
  ...brokers,
  aspire,
];
