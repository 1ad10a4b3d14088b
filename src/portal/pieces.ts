import { formatCount, plural } from "../analysis/wording.ts";
import { FALLBACKS, type Fallback, type Grounding, QUALITY_LABELS } from "../model/grounding.ts";
import { isSure, type PeerSite, type PeerStatus } from "../model/peers.ts";
import { type Content, type Html, html, linkHtml, quotedHtml } from "../site/text/html.ts";
import type { ServiceDiagram } from "../views/shared/system/schema.ts";
import type { ContractRef, SystemMember, SystemView } from "../views/system/schema.ts";
import type { PageFrame } from "./frame.ts";

/** Room for focus rings. Below the scale, labels are too small to read, so the picture scrolls instead. */
const MARGIN = 14;
const SMALLEST_SCALE = 0.7;

/** The addresses of a system's pages. */
export class SystemRoutes {
  private readonly slugs: Map<string, string>;
  private readonly members: Map<string, SystemMember>;

  constructor(
    private readonly frame: PageFrame,
    view: SystemView,
  ) {
    this.slugs = new Map(view.repositories.map(({ name, slug }) => [name, slug]));
    this.members = new Map(view.members.map((member) => [member.id, member]));
  }

  /** These two are relative to the base path. */
  readonly repositoryFolder = (name: string): string => `${this.frame.folder}repositories/${this.slugs.get(name)}/`;
  readonly areaFolder = (id: string): string => `${this.frame.folder}areas/${id}/`;

  readonly repository = (name: string): string => this.frame.basePath + this.repositoryFolder(name);
  readonly area = (id: string): string => this.frame.basePath + this.areaFolder(id);
  readonly member = (id: string): string => this.repository(this.members.get(id)?.repository ?? "");
  readonly contract = ({ repository, anchor }: ContractRef): string => `${this.repository(repository)}#${anchor}`;
}

export const siteHtml = ({ file, line, url }: PeerSite): Html => linkHtml(url, html`<code>${file}:${line}</code>`);

export const contractHtml = (routes: SystemRoutes, contract: ContractRef): Html =>
  html`<a href="${routes.contract(contract)}"><code>${contract.name}</code></a>`;

export function tierHtml(grounding: Grounding): Html {
  const reasons = (grounding.evidence.fallbacksApplied ?? []).map((name) =>
    Object.hasOwn(FALLBACKS, name) ? FALLBACKS[name as Fallback] : name,
  );
  const tier = html`<span class="tag${isSure({ grounding }) ? "" : " maybe"}">${QUALITY_LABELS[grounding.quality]}</span>`;
  return reasons.length > 0
    ? html`<details class="why"><summary>${tier}</summary>${reasons.join(" ")}</details>`
    : tier;
}

export const commitHtml = ({ commit, uncommitted }: PeerStatus): Content =>
  commit ? html`<code>${commit.slice(0, 10)}</code>${uncommitted && " and later edits"}` : "not known";

export const unreadHtml = ({ unread }: SystemView, { noun }: PageFrame): Content =>
  unread.length > 0 &&
  html`
    <div class="unseen">
      <b>${plural(unread.length, ...noun)} could not be read.</b> What ${unread.length === 1 ? "it offers and uses" : "they offer and use"} is
      on no page here, so "no user" may be wrong.
      <ul>${unread.map(({ name, problem }) => html`<li><b>${name}</b>: ${quotedHtml(problem)}</li>`)}</ul>
    </div>`;

/** The first few, and the rest in a fold. */
export function rowsHtml(rows: Html[], open = 8): Html {
  const list = (some: Html[]): Html => html`<ul class="rows">${some.map((row) => html`<li>${row}</li>`)}</ul>`;
  if (rows.length <= open + 2) return list(rows);
  return html`${list(rows.slice(0, open))}<details><summary>${formatCount(rows.length - open)} more</summary>${list(rows.slice(open))}</details>`;
}

export function diagramHtml(
  diagram: ServiceDiagram,
  label: string,
  hrefOf: (id: string) => string,
  current: string[] = [],
): Html {
  const { nodes, edges, omittedNodes, omittedEdges } = diagram;
  const [width, height] = [diagram.width + 2 * MARGIN, diagram.height + 2 * MARGIN];
  const labels = new Map(nodes.map((node) => [node.id, node.label]));
  const omitted = [
    omittedNodes > 0 && plural(omittedNodes, "box", "boxes"),
    omittedEdges > 0 && plural(omittedEdges, "arrow"),
  ].filter(Boolean);
  const arrows = edges.map(
    ({ from, to, path, imports, certain, meaning }) => html`
      <path class="edge${certain ? "" : " maybe"}" d="${path}" stroke-width="${Math.min(1 + Math.log10(imports) * 1.1, 3.5).toFixed(1)}">
        <title>${labels.get(from)} → ${labels.get(to)}: ${meaning}</title>
      </path>`,
  );
  const boxes = nodes.map(
    ({ id, label: name, detail, x, y, width: across, height: down }) => html`
      <a href="${hrefOf(id)}" class="node component${current.includes(id) && " current"}">
        <rect x="${x}" y="${y}" width="${across}" height="${down}" rx="9"></rect>
        <text x="${x + across / 2}" y="${y + down / 2 - 3}">${name}</text>
        <text x="${x + across / 2}" y="${y + down / 2 + 14}" class="detail">${detail}</text>
      </a>`,
  );
  return html`
    <figure class="diagram">
      <section class="scroll" aria-label="${label}">
        <svg viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}" style="max-width:${width}px;min-width:${Math.round(width * SMALLEST_SCALE)}px">
          <title>${label}</title>
          <defs>
            <marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto">
              <path d="M0 0.5 10 5 0 9.5z"></path>
            </marker>
          </defs>
          ${arrows}${boxes}
        </svg>
      </section>
      <figcaption>
        ${edges.length > 0 ? html`<span class="key">uses, or passes messages to</span>` : html`<span>No link is seen between these.</span>`}
        ${edges.some(({ certain }) => !certain) && html`<span class="key maybe">possible only</span>`}
        ${omitted.length > 0 && html`<span>${omitted.join(" and ")} left out for clarity; the lists have them all</span>`}
      </figcaption>
    </figure>`;
}
