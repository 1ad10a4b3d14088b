import type { Code, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { stringOf } from "../../read-text.ts";
import type { Emit, Rule } from "../../rule.ts";
import { attributesOf, methodOf } from "./syntax.ts";

/** A method's name, the same with a priority, or a list of either. */
const namesIn = (term: TracedValues): string[] =>
  term.flatMap((each) => (each.items ? each.items.flatMap(namesIn) : (stringOf([each]) ?? [])));

const calling = (by: Code, target: Code | undefined, at: Pick<Code, "file" | "line">): Detection[] =>
  target ? [{ is: "link", kind: "call", by, to: { target }, name: target.name, at: placeOf(at) }] : [];

/** The dispatcher calls the methods that a subscriber lists. */
const subscribed: Emit<Code> = (code) => {
  const list = methodOf(code, "getSubscribedEvents");
  const names = (list?.returned ?? []).flatMap(({ pairs = [] }) => pairs.flatMap(([, value]) => namesIn(value)));
  return names.flatMap((name) => calling(code, methodOf(code, name), list ?? code));
};

const listening: Emit<Code> = (code) =>
  attributesOf(code, "Symfony\\Component\\EventDispatcher\\Attribute\\AsEventListener").flatMap((site) =>
    calling(code, methodOf(code, stringOf(site.option("method")) ?? "__invoke"), site),
  );

export const listenerRules: Rule[] = [
  { id: "listener", extends: "Symfony\\Component\\EventDispatcher\\EventSubscriberInterface", emit: subscribed },
  { id: "listener", symbol: ({ kind }) => kind === "class", emit: listening },
];
