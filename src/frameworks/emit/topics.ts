import { Limit } from "../../model/limits.ts";
import type { Site } from "../../model/linked.ts";
import type { Detection } from "../detections.ts";
import type { TextPick } from "../picks.ts";
import type { Emit } from "../rule.ts";
import { HOLE, plain } from "../text.ts";
import { listens } from "./messages.ts";

// Kafka's clients subscribe by regular expression. One from the repository could be slow to match, so only plain ones are run.

const PLAIN = /^\^?([\w-]|\\[.-]|\.[*+]?)*\$?$/;
const RUNS = new Limit(3, "wildcards in a pattern of topics", "its listener is an unmatched use");

const isPlain = (pattern: string): boolean => PLAIN.test(pattern) && !RUNS.isPassedBy(pattern.split(/[*+]/).length - 1);

/** Any other pattern is left as an unmatched use. `fits` says whether it must match a topic's whole name, or only its start. */
export const listensByPattern =
  (
    parts: Parameters<typeof listens>[1],
    fits: "whole" | "start",
    isPattern = (_: string): boolean => true,
  ): Emit<Site> =>
  (site, program) =>
    listens("Kafka", parts)(site, program).map((each): Detection => {
      if (each.is !== "message" || !isPattern(each.name.value)) return each;
      const { value } = each.name;
      if (!isPlain(value)) return { ...each, name: plain(HOLE) };
      return { ...each, pattern: new RegExp(`^${value}${fits === "whole" ? "$" : ""}`) };
    });

/** Confluent's clients take patterns among the topics, marked by a `^`, which no topic's name can hold. */
export const listensToMarked = (channel: TextPick): Emit<Site> =>
  listensByPattern({ channel }, "start", (name) => name.startsWith("^"));
