import { by, groupBy } from "../../model/collections.ts";
import { type Grounding, QUALITIES } from "../../model/grounding.ts";
import type { Relation } from "../../model/services.ts";
import type { EndpointTableUse } from "../../views/services/schema.ts";
import { lineHref } from "../data/source-links.ts";
import { featureHref } from "../routes.ts";
import { entitiesOf, entityOf, isInTest, unrejectedAt } from "../services/data.ts";
import { badgeHtml, endHtml, targetHtml } from "../services/html.ts";
import { type Html, html, joined, linkHtml, NOTHING, tagHtml } from "../text/html.ts";
import type { DataAccess, Feature, RequestHop } from "./flow.ts";
import { channelsBehind, tablesBehind } from "./uses.ts";

export const featureHtml = ({ screen, paths }: Feature): Html => linkHtml(featureHref(screen), paths[0] ?? screen);

const handlersOf = (endpoint: string): Relation[] => unrejectedAt(endpoint, "out", "routes-to");

const serviceHtml = (service: string | undefined): Html =>
  entitiesOf("service").length > 1 ? html`<small>${entityOf(service)?.name}</small>` : NOTHING;

const lineHtml = (...parts: Html[]): Html => html`<p>${joined(parts, html` `)}</p>`;

const quietHtml = (text: string): Html => html`<p class="quiet">${text}</p>`;

/** A chain is as sure as its weakest link. */
const weakest = (groundings: Grounding[]): Grounding =>
  groundings.toSorted(by(({ quality }) => -QUALITIES.indexOf(quality)))[0] as Grounding;

function requestHtml(hop: RequestHop): Html {
  const sender = unrejectedAt(hop.endpoint, "in", "consumes").find(
    ({ file, line }) => file === hop.file && line === hop.line,
  );
  return html`
    ${lineHtml(targetHtml(hop.endpoint), badgeHtml(hop, hop))}
    <p class="quiet">sent by ${sender ? endHtml(sender, "in") : linkHtml(lineHref(hop.file, hop.line), hop.file)}</p>`;
}

function handlerHtml(endpoint: string): Html {
  const routes = handlersOf(endpoint);
  const service = serviceHtml(entityOf(endpoint)?.service);
  if (!routes[0]) return html`${quietHtml("Its handler was not found.")}${service}`;
  const badge = badgeHtml({ grounding: weakest(routes.map(({ grounding }) => grounding)) }, routes[0]);
  return html`${routes.map((route) => lineHtml(endHtml(route, "out")))}${lineHtml(service, badge)}`;
}

function effectsHtml({ endpoint, onward }: RequestHop): Html {
  if (!onward) return quietHtml("Followed elsewhere on this page.");
  const alike = groupBy(tablesBehind(endpoint), ({ mode, grounding }) => `${mode} ${grounding.quality}`);
  const tables = [...alike.values()].map((uses) => {
    const { mode, grounding } = uses[0] as EndpointTableUse;
    return lineHtml(
      tagHtml(mode),
      joined(
        uses.map(({ table }) => targetHtml(table)),
        ", ",
      ),
      badgeHtml({ grounding }),
    );
  });
  const channels = channelsBehind(endpoint).flatMap((use) => [
    lineHtml(tagHtml("publishes"), targetHtml(use.channel), badgeHtml(use, use)),
    ...unrejectedAt(use.channel, "in", "listens")
      .filter((listener) => !isInTest(listener))
      .map((each) => html`<p class="quiet">heard by ${endHtml(each, "in")} ${serviceHtml(each.service)}</p>`),
  ]);
  if (tables.length + channels.length > 0) return html`${tables}${channels}`;
  if (onward.length > 0) return quietHtml("It sends the requests below.");
  return quietHtml(handlersOf(endpoint).length > 0 ? "None was seen." : "Not known.");
}

/** A row for each request, with those that its handler sends beneath it. */
export function flowHtml(hops: RequestHop[]): Html {
  const rows = hops.map(
    (hop) => html`
      <li>
        <div class="leg">
          <div>${requestHtml(hop)}</div>
          <div>${handlerHtml(hop.endpoint)}</div>
          <div>${effectsHtml(hop)}</div>
        </div>
        ${hop.onward?.length ? flowHtml(hop.onward) : NOTHING}
      </li>`,
  );
  return html`<ul class="flow">${rows}</ul>`;
}

/** One way from a screen to a table or a channel: each request, then the last one's handler. */
export function routeHtml({ mode, route, grounding }: DataAccess): Html {
  const last = route.at(-1) as RequestHop;
  const handlers = handlersOf(last.endpoint).slice(0, 1);
  const steps = [...route.map(({ endpoint }) => targetHtml(endpoint)), ...handlers.map((each) => endHtml(each, "out"))];
  const links = [grounding, ...[...route, ...handlers].map((each) => each.grounding)];
  return lineHtml(tagHtml(mode), html`${joined(steps, html` → `)}`, badgeHtml({ grounding: weakest(links) }, last));
}
