import fc from "fast-check";
import { GraphBuilder } from "./sketch.ts";

export const hops = (steps) => steps.map(({ from, kind, to }) => `${from} ${kind} ${to}`);

const anyFile = fc.nat(7).map((number) => `m${number}.ts`);
const anyFunction = fc.tuple(anyFile, fc.constantFrom("f", "g")).map((parts) => parts.join("#"));
const anyCertainty = fc.constantFrom("certain", "certain", "possible");

/** A few files whose functions call each other in chains and loops, dense enough for journeys of several steps. */
export const anyCallGraph = fc
  .record({
    calls: fc.array(fc.tuple(anyFunction, anyFunction, anyCertainty), { minLength: 6, maxLength: 22, size: "max" }),
    imports: fc.array(fc.tuple(anyFile, anyFile, anyCertainty, fc.constantFrom("load", "load", "type")), {
      maxLength: 8,
    }),
  })
  .map(({ calls, imports }) => {
    const builder = new GraphBuilder();
    for (const [from, to, ...flags] of calls) builder.call(from, to, flags);
    for (const [from, to, ...flags] of imports) builder.import(from, to, flags);
    return builder.finish();
  });
