import type { Site } from "../../model/linked.ts";
import { placeOf } from "../detections.ts";
import type { Emit, Rule } from "../rule.ts";

/** A rule for calls by the shape of their names. Generated code has no package that a rule could ask for. */
export const onCalls = (id: string, names: RegExp, emit: Emit<Site>, inTests?: boolean): Rule => ({
  id,
  file: /./,
  inTests,
  emit: (file, program) =>
    program
      .sitesNamed(file, { has: (name) => names.test(name) })
      .filter(({ owner }) => inTests || !owner?.test)
      .flatMap((site) => emit(site, program).map((each) => ({ ...each, at: each.at ?? placeOf(site) }))),
});
