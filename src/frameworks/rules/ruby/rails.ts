import type { Framework } from "../../rule.ts";
import { callbackRules } from "./rails-callbacks.ts";
import { jobRules } from "./rails-jobs.ts";
import { modelRules } from "./rails-models.ts";
import { routeRules } from "./rails-routes.ts";

export const rails: Framework = {
  id: "rails",
  label: "Rails",
  docs: "https://guides.rubyonrails.org/",
  rules: [...routeRules, ...callbackRules, ...modelRules, ...jobRules],
};
