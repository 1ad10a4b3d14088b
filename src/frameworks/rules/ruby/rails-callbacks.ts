import type { Rule } from "../../rule.ts";
import type { Sighting } from "../../sightings.ts";
import { placeOf, wordsOf } from "../shared/conventions.ts";
import { inherits, methodOf, positional } from "./syntax.ts";

const CALLBACK = /^((prepend|append)_)?(before|after|around)_action$/;

/** `before_action :name` has the controller call that method. */
export const callbacks: Rule = {
  id: "callback",
  symbol: (code) => inherits(code, /^ActionController\.(Base|API)$/),
  emit: (controller) =>
    controller.sites
      .filter(({ name }) => CALLBACK.test(name))
      .flatMap((site) =>
        wordsOf(positional(site).flat()).flatMap((name): Sighting[] => {
          const target = methodOf(controller, name);
          return target ? [{ is: "link", kind: "call", by: controller, to: { target }, name, at: placeOf(site) }] : [];
        }),
      ),
};
