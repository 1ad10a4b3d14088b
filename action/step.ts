import type { Api } from "./api.ts";
import type { Checkout } from "./checkout.ts";
import type { Trigger } from "./event.ts";
import type { Feedback } from "./feedback.ts";
import type { ActionInputs } from "./inputs.ts";

/** What the report and the site are both made from. */
export interface StepContext {
  checkout: Checkout;
  inputs: ActionInputs;
  trigger: Trigger;
  api: Api | undefined;
  feedback: Feedback;
  /** The analysed folder's place in the repository. */
  prefix: string;
  factsFolder: string;
}
