import { atlas } from "../data/atlas.ts";
import { frontPageHref } from "../data/location.ts";
import { repositoryHref } from "../data/source-links.ts";
import { pageHref } from "../routes.ts";
import { html } from "../text/html.ts";

export const BRAND = html`<a class="brand" href="${pageHref("")}"><b>${atlas.manifest.repository.title}</b> <span>atlas</span></a>`;

/** What the bar at the top of every page holds. */
export const HEADER = html`
  <button type="button" id="menu-button" popovertarget="menu" aria-label="Menu"></button>
  ${BRAND}
  <button type="button" id="search-button"><span>Search</span> <kbd>Ctrl K</kbd></button>
  ${frontPageHref && html`<a class="all-parts" href="${frontPageHref}">All parts</a>`}
  ${repositoryHref && html`<a class="repository" href="${repositoryHref}">Repository</a>`}
  <button type="button" id="theme-switch" aria-label="Switch between light and dark"></button>`;

export const SKIP_LINK = html`<a class="skip" href="#main">Skip to content</a>`;
