import { isComponent, type MarkupRules } from "./reader.ts";

/** See https://docs.astro.build/en/reference/astro-syntax/. */
export const astroRules: MarkupRules = {
  element(reader, { name, at, attributes, children }) {
    if (isComponent(name) && name !== "Fragment") reader.callNamed(name, at);
    for (const each of attributes) reader.attribute(each);
    reader.walk(children);
  },
};
