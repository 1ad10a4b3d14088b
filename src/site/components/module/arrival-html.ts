import type { Journey, JourneyStart } from "../../../analysis/journeys/schema.ts";
import { groupBy } from "../../../model/collections.ts";
import type { FileRecord } from "../../../model/graph.ts";
import { startName, TESTS_CUT, testNote } from "../../../report/wording/journeys.ts";
import { isTied } from "../../data/homes.ts";
import { handlers, isHandler, journeys, journeysTo, startHref } from "../../journeys/data.ts";
import { captionHtml, journeyHtml } from "../../journeys/journey-html.ts";
import { type Content, type Html, html, linkHtml } from "../../text/html.ts";
import { lineLinkHtml } from "../../text/links-html.ts";
import { count } from "../../text/numbers.ts";

const MOST_HANDLERS = 12;

const handlersByFile = groupBy(handlers, ({ file }) => file);

function whyNoJourney({ test }: FileRecord): string {
  if (!journeys) return "This atlas was analysed before there were journeys.";
  return test
    ? "It is test code: a test runner starts it, and the program does not."
    : "The atlas stores journeys to the most central modules only. The journey command of archatlas finds any other.";
}

const handlersHtml = (own: JourneyStart[]): Html => html`
  <h3>A framework comes straight here for</h3>
  <div class="chips">
    ${own.slice(0, MOST_HANDLERS).map((start) => linkHtml(startHref(start), startName(start)))}
    ${own.length > MOST_HANDLERS && html`<small>and ${count(own.length - MOST_HANDLERS, "other")}</small>`}
  </div>`;

function testsHtml({ tests, moreTests, testsCut }: Journey, here: string): Content {
  const items = tests.map((test) => html`<li>${lineLinkHtml(test, here)} <small>${testNote(test)}</small></li>`);
  const list = html`<ul class="packed">${items}${moreTests && html`<li><small>and more</small></li>`}</ul>`;
  return [
    tests.length > 0
      ? html`<div class="candidates">${captionHtml("tests")}${list}</div>`
      : captionHtml("noTests", "quiet"),
    testsCut && html`<p class="quiet">${TESTS_CUT}</p>`,
  ];
}

/** How execution gets to a module, and the tests that come near it. */
export function arrivalHtml(file: FileRecord): Html {
  const { path } = file;
  const { fromHome, other } = journeysTo(path);
  const first = fromHome[0] ?? other;
  const own = handlersByFile.get(path);
  // Where a framework comes between Home and a handler, the handler's journey is the answer, and Home's only a dead end.
  const isOnlyWay =
    !own &&
    other?.complete &&
    isHandler(other.start) &&
    fromHome.length > 0 &&
    fromHome.every(({ gap }) => gap?.reason === "unconnected");
  const variants = fromHome.map((journey, at) => {
    const tie = isTied(journey.start.id) && html` data-for-home="${journey.start.id}"`;
    return html`<div${tie}${at > 0 && html` hidden`}>${journeyHtml(journey, path)}</div>`;
  });
  return html`
    <div id="journey">
      ${!first && html`<p class="quiet">${whyNoJourney(file)}</p>`}
      ${isOnlyWay && html`${journeyHtml(other, path)}<h3>From Home</h3>`}
      ${variants}
      ${own ? handlersHtml(own) : other && !isOnlyWay && html`<h3>From another entry point</h3>${journeyHtml(other, path)}`}
      ${first && testsHtml(first, path)}
    </div>`;
}
