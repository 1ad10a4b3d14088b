import { setUpFilter, whyOf } from "./filter.ts";

export function setUpBadges(): void {
  for (const form of document.querySelectorAll<HTMLFormElement>(".grounding-filter")) setUpFilter(form);
  document.addEventListener("click", (event) => {
    const badge = (event.target as Element).closest<HTMLAnchorElement>("a.badge");
    if (!badge || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    import("./why.ts").then(({ explain }) => explain(badge, whyOf(badge))).catch(() => location.assign(badge.href));
  });
}
