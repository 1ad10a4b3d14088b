import type { WrittenName } from "../../../model/linked.ts";

/** One alternative of a directive's selector, such as `button[tip]:not([plain])`. */
export interface Selector {
  element?: string;
  /** `name`, or `name=value`. */
  attributes: string[];
  classes: string[];
  unless: Selector[];
}

const NEGATION = /:not\(([^)]*)\)/g;
const ATTRIBUTE = /\[([^\]]*)\]/g;

function selectorOf(written: string): Selector {
  const plain = written.replace(NEGATION, "").trim();
  const [element, ...classes] = plain.replace(ATTRIBUTE, "").split(".");
  return {
    element: element || undefined,
    attributes: [...plain.matchAll(ATTRIBUTE)].map(([, inside = ""]) => inside.replace(/["'\s]/g, "")),
    classes,
    unless: [...written.matchAll(NEGATION)].map(([, inside = ""]) => selectorOf(inside)),
  };
}

export const selectorsOf = (written: string): Selector[] => written.split(/,(?![^[(]*[\])])/).map(selectorOf);

export const nameOfAttribute = (attribute: string): string => attribute.replace(/=.*/s, "");

export function fits(selector: Selector, element: WrittenName): boolean {
  const { name, texts = [] } = element;
  const classes = texts.flatMap((each) => (each.startsWith("class=") ? each.slice("class=".length).split(/\s+/) : []));
  return (
    (selector.element ?? name) === name &&
    selector.attributes.every((wanted) => texts.some((each) => each === wanted || nameOfAttribute(each) === wanted)) &&
    selector.classes.every((each) => classes.includes(each)) &&
    !selector.unless.some((each) => fits(each, element))
  );
}
