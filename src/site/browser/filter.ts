/** A badge's `data-why` holds its quality, its source, then its rules and fallbacks. */
export const whyOf = (badge: HTMLElement): string[] => badge.dataset.why?.split(" ") ?? [];

const rowOf = (badge: HTMLElement): HTMLElement | null => badge.closest("li, tr");

/** A heading's count, with the rows beneath it. */
interface Section {
  count?: HTMLElement;
  /** The count as the page came. */
  total: string;
  badges: HTMLElement[];
  /** How many of its rows have no badge. Those are certain, and no filter hides them. */
  certainRows: number;
}

function sectionsOf(main: HTMLElement): Section[] {
  const sections: Section[] = [{ total: "", badges: [], certainRows: 0 }];
  for (const each of main.querySelectorAll<HTMLElement>("h2, .badge, .rows > li:not(:has(.badge))")) {
    const section = sections.at(-1) as Section;
    if (each.matches("h2")) {
      // The heading of the symbols counts them, and the filter only hides their callers and calls.
      const count = each.querySelector<HTMLElement>(":not(#symbols) > small") ?? undefined;
      sections.push({ count, total: count?.textContent ?? "", badges: [], certainRows: 0 });
    } else if (each.matches("li")) section.certainRows++;
    else if (rowOf(each)) section.badges.push(each);
  }
  return sections.filter(({ badges }) => badges.length > 0);
}

/** The choices stand in the address, so that a filtered list can be shared, and is still there after Back. */
function keepInAddress(selects: HTMLSelectElement[]): void {
  const address = new URL(location.href);
  for (const { name, value, selectedIndex } of selects)
    if (selectedIndex > 0) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-keeps-filter]")) link.search = address.search;
}

/** Hides the rows whose own badge is below the chosen tier, or from another source. A page may add selects on its rows' data. */
export function setUpFilter(form: HTMLFormElement): void {
  const sections = sectionsOf(document.querySelector("main") ?? form);
  const badges = sections.flatMap((section) => section.badges);
  const [quality, source] = form.querySelectorAll<HTMLSelectElement>("select:not([data-row])");
  const byRow = [...form.querySelectorAll<HTMLSelectElement>("select[data-row]")];
  const output = form.querySelector("output");
  if (badges.length === 0 || !quality || !source || !output) return;
  const worstFirst = [...quality.options].map(({ value }) => value);
  const present = new Set(badges.map((badge) => whyOf(badge)[1]));
  for (const option of [...source.options]) if (option.value && !present.has(option.value)) option.remove();

  const admits = ([tier = "", from]: string[]): boolean =>
    worstFirst.indexOf(tier) >= quality.selectedIndex && (source.value === "" || from === source.value);
  const passes = (badge: HTMLElement): boolean =>
    admits(whyOf(badge)) &&
    byRow.every(({ value, dataset }) => value === "" || rowOf(badge)?.dataset[dataset.row ?? ""] === value);

  function apply({ count, total, badges: own, certainRows }: Section): number {
    const passing = own.filter(passes);
    // A table that shows only its first rows has the others ready to take their places.
    const room = Number(own[0]?.closest<HTMLElement>("[data-most]")?.dataset.most ?? own.length);
    const shown = new Set(passing.slice(0, room));
    for (const badge of own) rowOf(badge)?.toggleAttribute("hidden", !shown.has(badge));
    // A list that is too long for one page has its whole tally with it, as `quality source count`.
    const tally = count?.dataset.tally?.split(",").map((each) => each.split(" "));
    const whole = tally?.filter(admits).reduce((sum, each) => sum + Number(each[2]), 0) ?? passing.length + certainRows;
    const isAll = tally ? tally.every(admits) : passing.length === own.length;
    if (count) count.textContent = isAll ? total : `${whole.toLocaleString("en-US")} of ${total}`;
    return own.length - passing.length;
  }

  const named = [quality, source, ...byRow].filter(({ name }) => name);
  const update = (): void => {
    const hidden = sections.reduce((sum, section) => sum + apply(section), 0);
    output.value = hidden > 0 ? `${hidden} of ${badges.length} hidden` : "";
    keepInAddress(named);
  };
  form.hidden = false;
  form.addEventListener("change", update);
  const asked = new URLSearchParams(location.search);
  for (const select of named)
    select.selectedIndex = Math.max(
      0,
      [...select.options].findIndex(({ value }) => value === asked.get(select.name)),
    );
  if (named.some(({ selectedIndex }) => selectedIndex > 0)) update();
}
