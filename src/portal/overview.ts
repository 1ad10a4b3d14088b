import { formatCount, plural } from "../analysis/wording.ts";
import { by } from "../model/collections.ts";
import { type Content, type Html, html, joined, linkHtml } from "../site/text/html.ts";
import type {
  Area,
  ServiceCycle,
  SystemContract,
  SystemMember,
  SystemRepository,
  SystemView,
} from "../views/system/schema.ts";
import { type PageFrame, pageHtml } from "./frame.ts";
import { commitHtml, contractHtml, diagramHtml, rowsHtml, type SystemRoutes, siteHtml, unreadHtml } from "./pieces.ts";

const MOST_FLOWS = 10;
const MOST_NAMED = 12;

const CYCLE_KINDS: Record<ServiceCycle["kind"], string> = {
  requests: "request each other",
  coupling: "depend on each other, counting messages, tables and imports",
};

const membersHtml = (routes: SystemRoutes, members: SystemMember[]): Html =>
  joined(
    members.map(({ id, label }) => linkHtml(routes.member(id), label)),
    ", ",
  );

function cycleHtml(routes: SystemRoutes, { kind, members, hops }: ServiceCycle): Html {
  const steps = hops.map(
    ({ from, to, contract, site }) =>
      html`<li>${from} → ${to} by ${contractHtml(routes, contract)}, at ${siteHtml(site)}</li>`,
  );
  const who =
    members.length > MOST_NAMED
      ? html`<details><summary>${formatCount(members.length)} members ${CYCLE_KINDS[kind]}</summary><p>${membersHtml(routes, members)}</p></details>`
      : html`<p>${membersHtml(routes, members)} ${CYCLE_KINDS[kind]}.</p>`;
  return html`<div class="contract">${who}<ol class="plain">${steps}</ol></div>`;
}

function tableHtml(routes: SystemRoutes, repositories: SystemRepository[], { noun }: PageFrame): Html {
  const rows = repositories.map(
    (each) => html`
      <tr>
        <td><a href="${routes.repository(each.name)}">${each.name}</a>${each.unseen && html` <small>not all seen</small>`}</td>
        <td class="num">${formatCount(each.contracts.length)}</td>
        <td class="num">${formatCount(each.usedBy.length)}</td>
        <td class="num">${formatCount(each.dependsOn.length)}</td>
        <td class="num">${formatCount(each.unserved.length)}</td>
        <td>${commitHtml(each)}</td>
      </tr>`,
  );
  return html`
    <section class="scroll table" aria-label="Contracts by ${noun[0]}">
      <table>
        <thead><tr><th>Name</th><th class="num">Contracts</th><th class="num">Used by</th><th class="num">Uses</th><th class="num">Unserved</th><th>Commit</th></tr></thead>
        <tbody>${rows}</tbody>
      </table>
    </section>`;
}

function flowsHtml(routes: SystemRoutes, { repositories }: SystemView): Content {
  const reachOf = ({ flow }: SystemContract): number => new Set(flow?.steps.map(({ receiver }) => receiver)).size;
  const longest = repositories
    .flatMap(({ contracts }) => contracts.filter(({ flow }) => flow))
    .sort(
      by(
        (contract) => -reachOf(contract),
        ({ users }) => users.length,
      ),
    )
    .slice(0, MOST_FLOWS);
  const rows = longest.map(
    (each) =>
      html`${contractHtml(routes, each)} of ${each.repository} <small>reaches ${plural(reachOf(each), "service")}${each.flow?.isCut && " or more"}</small>`,
  );
  return rows.length > 0 && html`<h2 id="flows">Follow a request</h2>${rowsHtml(rows, MOST_FLOWS)}`;
}

/** What the front page says of the whole system. */
export function overviewHtml(frame: PageFrame, routes: SystemRoutes, view: SystemView): Html {
  const { diagram, areas, cycles, repositories } = view;
  const areaRows = areas.map(
    ({ id, label, members }) =>
      html`<a href="${routes.area(id)}">${label}</a> <small>${plural(members.length, "member")}</small>`,
  );
  return html`
    <h2 id="system">The system</h2>
    ${areas.length > 0 && html`<p class="quiet">Each box is an area: services that have more to do with each other than with the rest. Open one to see them.</p>`}
    ${diagramHtml(diagram, "The whole system", areas.length > 0 ? routes.area : routes.member)}
    ${diagram.omittedNodes > 0 && areas.length > 0 && rowsHtml(areaRows)}
    ${flowsHtml(routes, view)}
    <h2 id="cycles">Cycles between services <small>${cycles.length}</small></h2>
    ${cycles.length === 0 && html`<p class="quiet">None is seen among the sure links.</p>`}
    ${cycles.map((cycle) => cycleHtml(routes, cycle))}
    <h2 id="contracts">Contracts by ${frame.noun[0]}</h2>
    ${tableHtml(routes, repositories, frame)}`;
}

export function areaPage(
  frame: PageFrame,
  routes: SystemRoutes,
  view: SystemView,
  { label, members, diagram }: Area,
): string {
  const names = new Set(members.map(({ repository }) => repository));
  const opening = html`
    <h1>${label}</h1>
    <p class="lead">An area of ${plural(members.length, "member")}. Each one's page also shows its links beyond the area.</p>
    ${unreadHtml(view, frame)}`;
  const content = html`
    ${diagramHtml(diagram, label, routes.member)}
    <h2>Contracts by ${frame.noun[0]}</h2>
    ${tableHtml(
      routes,
      view.repositories.filter(({ name }) => names.has(name)),
      frame,
    )}`;
  return pageHtml(frame, `${label} · ${frame.title}`, opening, content);
}
