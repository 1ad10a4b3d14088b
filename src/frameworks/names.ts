// The spellings that frameworks derive table and route names in. `inflection` follows Rails, as most of them do.

import { pluralize } from "inflection";

export { pluralize, singularize } from "inflection";

/** `OrderItem` and `HTTPLog` give `order_item` and `http_log`. */
export const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();

/** `order_item` gives `order_items`. */
export const pluralizeLastWord = (name: string): string => name.replace(/[^_]+$/, (word) => pluralize(word));

/** Makes `topic_name`, `topicName` and `TOPIC-NAME` one key. */
export const relaxed = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");
