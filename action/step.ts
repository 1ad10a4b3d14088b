import type { Api } from "./api.ts";
import type { Checkout } from "./checkout.ts";
import type { Occasion } from "./event.ts";
import type { Feedback } from "./feedback.ts";
import type { Inputs } from "./inputs.ts";

/** What the report and the site are both made from. */
export interface Step {
  checkout: Checkout;
  inputs: Inputs;
  occasion: Occasion;
  api: Api | undefined;
  feedback: Feedback;
  /** The analysed folder's place in the repository. */
  prefix: string;
  factsFolder: string;
}
