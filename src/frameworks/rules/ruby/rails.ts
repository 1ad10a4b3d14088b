import type { Framework } from "../../rule.ts";
import { callbacks } from "./rails-callbacks.ts";
import { routeRules } from "./rails-routes.ts";

export { isEngine, isolatedBy } from "./rails-routes.ts";

export const rails: Framework = {
  id: "rails",
  label: "Rails",
  docs: "https://guides.rubyonrails.org/routing.html",
  rules: [...routeRules, callbacks],
};
