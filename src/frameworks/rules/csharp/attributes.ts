import type { Site } from "../../../model/linked.ts";
import { namesOf } from "../../rule.ts";
import { annotationsOf } from "../shared/annotations.ts";

/** An attribute goes by its name with or without the suffix. */
export const attributeNames = (names: string): string =>
  namesOf(names)
    .map((name) => `${name} ${name}Attribute`)
    .join(" ");

export const attributesOf = (holder: { decorators: Site[] }, names: string, from: string | string[]): Site[] =>
  annotationsOf(holder, attributeNames(names), from);

/** These methods, and the twins of them that can be awaited. */
export const withAsync = (names: string): string =>
  namesOf(names)
    .map((name) => `${name} ${name}Async`)
    .join(" ");
