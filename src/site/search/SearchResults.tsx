import { useEffect, useRef, useState } from "react";
import { find, type Results } from "./find.ts";
import { loadIndex, loadSettings, type SearchSettings } from "./load.ts";
import { asksForSomething, type SearchHit, type SearchQuery } from "./query.ts";

const TYPING_PAUSE_MS = 80;

type QueryResults = { query: SearchQuery } & Results;

export function SearchResults({ field }: { field: HTMLInputElement }) {
  const [query, setQuery] = useState<SearchQuery>({
    text: field.value.trim(),
    language: "",
    component: "",
    category: "",
    tag: "",
  });
  const [pages, setPages] = useState(1);
  const [settings, setSettings] = useState<SearchSettings>();
  const [answer, setAnswer] = useState<QueryResults>();
  const [enteredFor, setEnteredFor] = useState<SearchQuery>();
  const list = useRef<HTMLUListElement>(null);

  function change(part: Partial<SearchQuery>): void {
    setQuery((last) => ({ ...last, ...part }));
    setPages(1);
  }

  useEffect(() => {
    // Without settings there are no filters; the search itself reports a failure.
    loadSettings().then(setSettings, () => undefined);
    loadIndex().catch(() => undefined);
  }, []);

  useEffect(() => {
    const dialog = field.closest("dialog");
    const onInput = () => field.value.trim() !== query.text && change({ text: field.value.trim() });
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Enter" && event.target === field && !event.isComposing) setEnteredFor(query);
      // The browser gives the key to whatever has the focus once this returns.
      else if (event.target instanceof HTMLAnchorElement && editsText(event)) field.focus();
      else moveFocus(event, [field, ...(list.current?.querySelectorAll<HTMLElement>("a, button") ?? [])]);
    };
    onInput();
    field.addEventListener("input", onInput);
    dialog?.addEventListener("keydown", onKey);
    return () => {
      field.removeEventListener("input", onInput);
      dialog?.removeEventListener("keydown", onKey);
    };
  });

  useEffect(() => {
    if (!asksForSomething(query)) return setAnswer(undefined);
    let isCurrent = true;
    const timer = setTimeout(async () => {
      for await (const results of find(query, pages)) {
        if (!isCurrent) return;
        // Asking for more goes through the earlier pages again, and the list must not shrink meanwhile.
        setAnswer((last) =>
          last?.query === query && last.hits.length > results.hits.length
            ? { ...last, state: results.state }
            : { query, ...results },
        );
      }
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query, pages]);

  // Enter opens the first result of what was typed, even if it is still on its way.
  useEffect(() => {
    if (!enteredFor || answer?.query !== enteredFor) return;
    if (answer.state === "searching" && answer.hits.length === 0) return;
    setEnteredFor(undefined);
    list.current?.querySelector("a")?.click();
  }, [enteredFor, answer]);

  function showMore(): void {
    // The button is about to go, and the focus would go with it.
    [...(list.current?.querySelectorAll("a") ?? [])].at(-1)?.focus();
    setPages(pages + 1);
  }

  const current = answer?.query === query && answer.state !== "searching" ? answer : undefined;
  return (
    <>
      <div className="search-filters">
        <Filter label="Language" options={settings?.languages} onChange={(language) => change({ language })} />
        <Filter label="Component" options={settings?.components} onChange={(component) => change({ component })} />
        <Filter label="Category" options={settings?.categories} onChange={(category) => change({ category })} />
        <Filter label="Tag" options={settings?.tags} onChange={(tag) => change({ tag })} />
        <p role="status">{asksForSomething(query) && statusOf(current)}</p>
      </div>
      <ul className="search-hits" aria-label="Results" aria-busy={asksForSomething(query) && !current} ref={list}>
        {answer?.hits.map((hit) => (
          <HitItem key={hit.href} hit={hit} />
        ))}
        {(answer?.state === "cut" || answer?.state === "unread") && (
          <li>
            <button type="button" onClick={showMore}>
              {answer.state === "cut" ? "Show more" : "Search the text too"}
            </button>
          </li>
        )}
      </ul>
    </>
  );
}

function HitItem({ hit: { href, title, kind, detail, excerpt, mistyped } }: { hit: SearchHit }) {
  return (
    <li>
      <a href={href}>
        <code>{title}</code> <span className="tag">{kind}</span>{" "}
        {mistyped && <span className="tag">similar spelling</span>}{" "}
        {excerpt ? (
          <small className="excerpt">
            {excerpt[0]}
            <mark>{excerpt[1]}</mark>
            {excerpt[2]}
          </small>
        ) : (
          <small>{detail}</small>
        )}
      </a>
    </li>
  );
}

function statusOf(answer: QueryResults | undefined): string {
  if (!answer) return "Searching…";
  const { query, hits, state } = answer;
  const count = `${hits.length} ${hits.length === 1 ? "result" : "results"}`;
  if (state === "failed")
    return hits.length > 0 ? `${count}. The rest could not be loaded.` : "The search index could not be loaded.";
  if (hits.length === 0) return query.text ? `Nothing matches “${query.text}”.` : "No module fits these filters.";
  return state === "cut" && hits.length > 1 ? `First ${count}` : count;
}

/** A key with a character of its own, as in pasting too, or one that deletes, composes or moves the caret. */
const editsText = ({ key }: KeyboardEvent): boolean =>
  [...key].length === 1 || /^(Backspace|Delete|Dead|Process|ArrowLeft|ArrowRight)$/.test(key);

function moveFocus(event: KeyboardEvent, stops: HTMLElement[]): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const at = stops.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  stops.at((at + step) % stops.length)?.focus();
}

interface FilterProps {
  label: string;
  options?: { id: string; label: string }[];
  onChange(id: string): void;
}

function Filter({ label, options = [], onChange }: FilterProps) {
  return (
    <select aria-label={label} onChange={(event) => onChange(event.target.value)}>
      <option value="">Any {label.toLowerCase()}</option>
      {options.map((option) => (
        <option key={option.id} value={option.id}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
