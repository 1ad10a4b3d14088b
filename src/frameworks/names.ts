// The spellings that frameworks derive table and route names in. `inflection` follows Rails, as most of them do.

export { pluralize, singularize } from "inflection";

/** `OrderItem` and `HTTPLog` give `order_item` and `http_log`. */
export const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
