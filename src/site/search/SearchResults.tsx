import { useEffect, useRef, useState } from "react";
import { asksForSomething, find, loadSettings, type Query, type Results, type SearchSettings } from "./find.ts";

const TYPING_PAUSE_MS = 80;

type Answer = { query: Query } & (Results | { failed: true });

export function SearchResults({ field }: { field: HTMLInputElement }) {
  const [query, setQuery] = useState<Query>({
    text: field.value.trim(),
    language: "",
    component: "",
    category: "",
    tag: "",
  });
  const [pages, setPages] = useState(1);
  const [settings, setSettings] = useState<SearchSettings>();
  const [answer, setAnswer] = useState<Answer>();
  const [enteredFor, setEnteredFor] = useState<Query>();
  const list = useRef<HTMLUListElement>(null);

  function change(part: Partial<Query>): void {
    setQuery((last) => ({ ...last, ...part }));
    setPages(1);
  }

  useEffect(() => {
    // Without settings there are no filters; the search itself reports the failure.
    loadSettings().then(setSettings, () => undefined);
  }, []);

  useEffect(() => {
    const dialog = field.closest("dialog");
    const onInput = () => field.value.trim() !== query.text && change({ text: field.value.trim() });
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Enter" && event.target === field && !event.isComposing) setEnteredFor(query);
      else moveFocus(event, [field, ...(list.current?.querySelectorAll("a") ?? [])]);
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
      const results = await find(query, pages).catch(() => ({ failed: true as const }));
      if (isCurrent) setAnswer({ query, ...results });
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query, pages]);

  // Enter opens the first result of what was typed, even if it is still on its way.
  useEffect(() => {
    if (!enteredFor || answer?.query !== enteredFor) return;
    setEnteredFor(undefined);
    list.current?.querySelector("a")?.click();
  }, [enteredFor, answer]);

  const results = answer && "hits" in answer ? answer : undefined;
  return (
    <>
      <div className="search-filters">
        <Filter label="Language" options={settings?.languages} onChange={(language) => change({ language })} />
        <Filter label="Component" options={settings?.components} onChange={(component) => change({ component })} />
        <Filter label="Category" options={settings?.categories} onChange={(category) => change({ category })} />
        <Filter label="Tag" options={settings?.tags} onChange={(tag) => change({ tag })} />
        <p role="status">{statusOf(query, answer)}</p>
      </div>
      <ul
        className="search-hits"
        aria-label="Results"
        aria-busy={asksForSomething(query) && answer?.query !== query}
        ref={list}
      >
        {results?.hits.map(({ href, title, kind, detail }) => (
          <li key={href}>
            <a href={href}>
              <code>{title}</code> <span className="tag">{kind}</span> <small>{detail}</small>
            </a>
          </li>
        ))}
        {results?.hasMore && (
          <li>
            <button type="button" onClick={() => setPages(pages + 1)}>
              Show more
            </button>
          </li>
        )}
      </ul>
    </>
  );
}

function statusOf(query: Query, answer: Answer | undefined): string {
  if (!asksForSomething(query)) return "";
  if (answer?.query !== query) return "Searching…";
  if ("failed" in answer) return "The search index could not be loaded.";
  const { hits, hasMore } = answer;
  if (hits.length === 0) return query.text ? `Nothing matches “${query.text}”.` : "No module fits these filters.";
  return `${hasMore ? "First " : ""}${hits.length} ${hits.length === 1 ? "result" : "results"}`;
}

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
