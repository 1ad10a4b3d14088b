import { formatCount, plural } from "../analysis/wording.ts";
import { groupBy } from "../model/collections.ts";
import { contractKindSchema, type PeerSite } from "../model/peers.ts";
import { type Content, type Html, html, joined, linkHtml } from "../site/text/html.ts";
import type { SystemContract, SystemFlowStep, SystemRepository, SystemView } from "../views/system/schema.ts";
import { type PageFrame, pageHtml } from "./frame.ts";
import {
  commitHtml,
  contractHtml,
  diagramHtml,
  rowsHtml,
  type SystemRoutes,
  siteHtml,
  tierHtml,
  unreadHtml,
} from "./pieces.ts";

const WORDS: Record<SystemContract["kind"], { heading: string; provided: string; used: string }> = {
  endpoint: { heading: "Endpoints", provided: "Served", used: "requests it" },
  channel: { heading: "Channels", provided: "Published", used: "listens" },
  table: { heading: "Tables", provided: "Declared", used: "uses it" },
  export: { heading: "Exports in use", provided: "Declared", used: "uses it" },
};

/** A library's main names have a user in every file of every repository. */
const MOST_USERS = 200;

function stepsHtml(routes: SystemRoutes, steps: SystemFlowStep[], depth: number): Content {
  const starts = steps.flatMap((step, at) => (step.depth === depth ? at : []));
  const items = starts.map((start, at) => {
    const { contract, sender, receiver, isSure, isRepeat } = steps[start] as SystemFlowStep;
    return html`
      <li>
        <b>${receiver}</b> ${contract.kind === "channel" ? "hears" : "serves"} ${contractHtml(routes, contract)} <small>from ${siteHtml(sender)}${isRepeat && "; also reached another way"}</small>
        ${!isSure && html` <span class="tag maybe">possible</span>`}
        ${stepsHtml(routes, steps.slice(start + 1, starts[at + 1]), depth + 1)}
      </li>`;
  });
  return items.length > 0 && html`<ul class="flow">${items}</ul>`;
}

function contractBlock(
  routes: SystemRoutes,
  own: string,
  { kind, name, anchor, providers, users, flow }: SystemContract,
): Html {
  const who = ({ peer, service }: PeerSite): Html =>
    linkHtml(routes.repository(peer), peer === own && service ? service : peer);
  // The first line of each user comes before any user's second.
  const ranked = [...groupBy(users, ({ peer }) => peer).values()].flatMap((same) =>
    same.map((use, rank) => ({ use, rank })),
  );
  const shown = ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_USERS)
    .map(({ use }) => use);
  const places = providers.map((site) => html`${site.peer !== own && html`by ${who(site)} `}at ${siteHtml(site)}`);
  return html`
    <div class="contract" id="${anchor}">
      <h3><code>${name}</code></h3>
      <p class="quiet">${WORDS[kind].provided} ${joined(places, ", ")}. ${users.length === 0 && "No other service is seen to use it."}</p>
      ${
        users.length > 0 &&
        rowsHtml(
          shown.map((use) => html`${who(use)} ${WORDS[kind].used} at ${siteHtml(use)} ${tierHtml(use.grounding)}`),
          5,
        )
      }
      ${users.length > shown.length && html`<p class="quiet">And ${plural(users.length - shown.length, "more line")}.</p>`}
      ${flow && html`<details class="follow"><summary>Follow the request: ${plural(flow.steps.length, "step")}${flow.isCut && ", and more from each of those"}</summary>${stepsHtml(routes, flow.steps, 0)}</details>`}
    </div>`;
}

export function repositoryPage(
  frame: PageFrame,
  routes: SystemRoutes,
  view: SystemView,
  repository: SystemRepository,
): string {
  const { name, atlasUrl, unseen, members, diagram, contracts, unusedExports, uses, unserved, usedBy, dependsOn } =
    repository;
  const ofKind = groupBy(contracts, ({ kind }) => kind);
  const offers = contractKindSchema.options.map((kind) => {
    const own = ofKind.get(kind) ?? [];
    return (
      own.length > 0 &&
      html`<h2 id="${kind}s">${WORDS[kind].heading} <small>${formatCount(own.length)}</small></h2>${own.map((each) => contractBlock(routes, name, each))}`
    );
  });
  const usedRows = uses.map(
    ({ contract, sites: [first, ...others] }) =>
      html`${contractHtml(routes, contract)} of ${linkHtml(routes.repository(contract.repository), contract.repository)}${first && html`, at ${siteHtml(first)}${others.length > 0 && ` and ${formatCount(others.length)} more`} ${tierHtml(first.grounding)}`}`,
  );
  const opening = html`
    <h1>${name}</h1>
    <p class="lead">It offers ${plural(contracts.length, "contract")}, is used by ${plural(usedBy.length, ...frame.noun)} and uses ${formatCount(dependsOn.length)}.</p>
    <p>Commit ${commitHtml(repository)}. ${atlasUrl && html`<a href="${atlasUrl}">Open its atlas</a>`}</p>
    ${unseen && html`<p class="unseen"><b>Not all of it could be seen.</b> ${unseen}</p>`}
    ${unreadHtml(view, frame)}`;
  const content = html`
    ${
      diagram &&
      diagramHtml(
        diagram,
        `${name}, with its neighbours`,
        routes.member,
        members.map(({ id }) => id),
      )
    }
    ${usedRows.length > 0 && html`<h2 id="uses">What it uses <small>${formatCount(usedRows.length)}</small></h2>${rowsHtml(usedRows, 12)}`}
    ${unserved.length > 0 && html`<h2 id="unserved">What nothing here serves <small>${formatCount(unserved.length)}</small></h2>${rowsHtml(unserved.map(({ text, site }) => html`<code>${text}</code> at ${siteHtml(site)}`))}`}
    ${offers}
    ${unusedExports.length > 0 && html`<h2 id="other-exports">Exports with no user here <small>${formatCount(unusedExports.length)}</small></h2>${rowsHtml(unusedExports.map((each) => linkHtml(each.url, html`<code>${each.name}</code>`)))}`}`;
  return pageHtml(frame, `${name} · ${frame.title}`, opening, content);
}
