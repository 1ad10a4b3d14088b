// A badge's `data-why` holds its quality, its source, then its rules and fallbacks.
const whyOf = (badge: HTMLElement): string[] => badge.dataset.why?.split(" ") ?? [];

/** Hides the rows whose own badge is below the chosen tier, or from another source. A page may add selects on its rows' data. */
export function setUpFilter(form: HTMLFormElement): void {
  const badges = [...document.querySelectorAll<HTMLElement>("main .badge")].filter((badge) => badge.closest("li, tr"));
  const [quality, source] = form.querySelectorAll<HTMLSelectElement>("select:not([data-row])");
  const byRow = [...form.querySelectorAll<HTMLSelectElement>("select[data-row]")];
  const output = form.querySelector("output");
  if (badges.length === 0 || !quality || !source || !output) return;
  const worstFirst = [...quality.options].map(({ value }) => value);
  const present = new Set(badges.map((badge) => whyOf(badge)[1]));
  for (const option of [...source.options]) if (option.value && !present.has(option.value)) option.remove();
  form.hidden = false;
  form.addEventListener("change", () => {
    let hidden = 0;
    for (const badge of badges) {
      const [tier = "", from] = whyOf(badge);
      const row = badge.closest("li, tr") as HTMLElement;
      row.hidden =
        worstFirst.indexOf(tier) < quality.selectedIndex ||
        (source.value !== "" && from !== source.value) ||
        byRow.some(({ value, dataset }) => value !== "" && row.dataset[dataset.row ?? ""] !== value);
      hidden += Number(row.hidden);
    }
    output.value = hidden > 0 ? `${hidden} of ${badges.length} hidden` : "";
  });
}

export function setUpBadges(): void {
  for (const form of document.querySelectorAll<HTMLFormElement>(".grounding-filter")) setUpFilter(form);
  document.addEventListener("click", (event) => {
    const badge = (event.target as Element).closest<HTMLAnchorElement>("a.badge");
    if (!badge || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    import("./why.ts").then(({ explain }) => explain(badge, whyOf(badge))).catch(() => location.assign(badge.href));
  });
}
