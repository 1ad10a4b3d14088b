import type { Claim } from "../../../model/claims.ts";
import { groupBy } from "../../../model/collections.ts";
import { anchorOf, qualifiedNameOf } from "../../../model/ids.ts";
import { claimsIn, reviewOf, STATUSES } from "../../review/data.ts";
import { pageHref } from "../../routes.ts";
import { badgeHtml, placeHtml } from "../../services/html.ts";
import { type Html, html, linkHtml, NOTHING, quotedHtml, tagHtml } from "../../text/html.ts";
import { count, number } from "../../text/numbers.ts";

const MOST_CLAIMS = 600;
const MOST_UNFOLDED = 12;

const isWaiting = (claim: Claim): boolean =>
  /pending|stale/.test(reviewOf(claim)?.status ?? (claim.tier === "usable" ? "usable" : "pending"));

function claimHtml(claim: Claim, here: string): Html {
  const { id, text, evidence, tier, dispute, grounding } = claim;
  const tags = [
    grounding.source === "llm" && tagHtml("by a model"),
    badgeHtml(claim),
    tier === "needs-approval" && !reviewOf(claim) && tagHtml(STATUSES.pending.label),
    dispute && html`<span class="tag warn">disputed: ${dispute.replaceAll("`", "")}</span>`,
  ];
  return html`
    <li><span>${quotedHtml(text)}</span> ${tags.map((tag) => tag && [tag, " "])}
    <small>${evidence.map((span) => [placeHtml(span, here), " "])}<code>${id}</code></small>`;
}

/** All that stands under a module's heading of claims. */
export function claimsHtml(path: string): Html {
  const claims = claimsIn(path);
  if (claims.length === 0) return NOTHING;
  const waiting = claims.filter(isWaiting).length;
  const terms = [...groupBy(claims.slice(0, MOST_CLAIMS), ({ subject }) => subject)].map(
    ([subject, same]) => html`
      <dt>${linkHtml(`#${anchorOf(subject, path)}`, qualifiedNameOf(subject, path))}
      <dd><ul>${same.map((claim) => claimHtml(claim, path))}</ul>`,
  );
  const left = claims.length - MOST_CLAIMS;
  return html`
    <p class="quiet">
      Statements about these symbols, each with the lines that support it.
      Anyone can <a href="${pageHref("review/")}">approve or reject one</a> by its id.
    </p>
    <details${claims.length <= MOST_UNFOLDED && html` open`}>
      <summary>${count(claims.length, "claim")}${waiting > 0 && `, ${number(waiting)} awaiting a decision`}</summary>
      <dl class="claims">${terms}</dl>
      ${left > 0 && html`<p class="quiet">${number(left)} more are in the bundle.</p>`}
    </details>`;
}
