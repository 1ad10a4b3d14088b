import type { Binder } from "../../contract/binder.ts";
import { bindDefinitions } from "../jcl/definitions.ts";
import { bindJob } from "../jcl/steps.ts";
import { bindPrograms } from "./programs.ts";

export const bind: Binder = (source, context) =>
  (source.dialect === "jcl" ? bindJob : source.dialect === "csd" ? bindDefinitions : bindPrograms)(source, context);
