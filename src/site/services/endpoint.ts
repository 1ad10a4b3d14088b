import { by } from "../../model/collections.ts";
import type { Grounding } from "../../model/grounding.ts";
import type { Place, UnmatchedUse } from "../../model/services.ts";
import { channelsBehind, requestsBehind, screensBefore, tablesBehind } from "../features/uses.ts";
import { featureHref } from "../routes.ts";
import { unmatchedQueries } from "../tables/data.ts";
import { type Html, linkHtml } from "../text/html.ts";
import { count } from "../text/numbers.ts";
import { entitiesOf, isInTest, looseEnds, unrejectedAt } from "./data.ts";
import { targetHtml } from "./html.ts";

/** One list on an endpoint's page. */
export interface UseList {
  label: string;
  anchor: string;
  rows: (Place & { name: Html; tag?: string; grounding: Grounding })[];
  note?: string;
}

/** The requests whose address could not be determined, and which may thus be for any endpoint. */
export const unmatchedRequests: UnmatchedUse[] = looseEnds.filter(
  ({ kind, reason }) => kind === "request" && reason === "computed",
);

export const isRequested = (id: string): boolean => unrejectedAt(id, "in", "consumes").some((each) => !isInTest(each));

/** What lies on either side of an endpoint. A list is left out where the repository has nothing of its kind. */
export function listsOfUses(id: string): UseList[] {
  const isHandled = unrejectedAt(id, "out", "routes-to").length > 0;
  const [screens, tables] = [screensBefore(id), tablesBehind(id)];
  const [channels, requests] = [channelsBehind(id), requestsBehind(id)];
  const unmatched =
    unmatchedQueries.length > 0
      ? `More may be hidden: the table of ${count(unmatchedQueries.length, "query", "queries")} could not be determined.`
      : "";
  const lists: (UseList | false)[] = [
    screens.length > 0 && {
      label: "Screens",
      anchor: "screens",
      rows: screens
        .toSorted(by(({ label }) => label))
        .map((use) => ({ ...use, name: linkHtml(featureHref(use.screen), use.label) })),
    },
    isHandled &&
      entitiesOf("table").length > 0 && {
        label: "Tables",
        anchor: "tables",
        rows: tables.map((use) => ({ ...use, name: targetHtml(use.table), tag: use.mode })),
        note: `${tables.length > 0 ? "" : "Its handler is not seen to call code that uses a table."} ${unmatched}`.trim(),
      },
    channels.length > 0 && {
      label: "Channels",
      anchor: "channels",
      rows: channels.map((use) => ({ ...use, name: targetHtml(use.channel), tag: "publishes" })),
    },
    requests.length > 0 && {
      label: "Requests that it sends",
      anchor: "onward",
      rows: requests.map((use) => ({ ...use, name: targetHtml(use.requested) })),
    },
  ];
  return lists.filter((list) => list !== false);
}
