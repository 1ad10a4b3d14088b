// The search of a system's pages. It is shipped as it is, since the job that makes those pages has no bundler.

const MOST_SHOWN = 30;

const box = document.querySelector("search");
const [input, status, list] = box.children;
let loading;

/** Lower case, with the words of `getCart` and `/get-cart` set apart alike. */
const wordsOf = (text) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

async function load() {
  const response = await fetch(box.dataset.index);
  return (await response.json()).flatMap(([repository, page, rows]) =>
    rows.map(([name, kind, anchor]) => ({
      name,
      note: kind ? `${kind} in ${repository}` : "",
      href: anchor ? `${page}#${anchor}` : page,
      words: wordsOf(name),
      own: wordsOf(name).join(""),
      around: `${kind} ${wordsOf(repository).join("")}`,
    })),
  );
}

/** Every word must be in the name, or else in its kind or repository. Whole words of a short name count most. */
function scoreOf({ words, own, around }, typed) {
  let score = own.endsWith(typed.join("")) ? 2 : 0;
  for (const word of typed) {
    const points = words.includes(word) ? 3 : own.includes(word) ? 2 : around.includes(word) ? 1 : 0;
    if (points === 0) return 0;
    score += points;
  }
  return score + 1 / (1 + own.length);
}

function rowOf({ name, note, href }) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const row = make("li");
  row.append(make("a", { href, textContent: name }), " ", make("small", { textContent: note }));
  return row;
}

async function search() {
  loading ??= load();
  const entries = await loading.catch(() => {
    loading = undefined;
  });
  const typed = wordsOf(input.value);
  const found = (typed.length > 0 ? (entries ?? []) : [])
    .map((entry) => ({ entry, score: scoreOf(entry, typed) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  list.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ entry }) => rowOf(entry)));
  const count = found.length > MOST_SHOWN ? `The best ${MOST_SHOWN} of ${found.length}.` : `${found.length} found.`;
  const none = "No service or contract has that name. Each atlas has a search of its own code.";
  if (!entries) status.textContent = "The index could not be loaded.";
  else status.textContent = typed.length === 0 ? "" : found.length > 0 ? count : none;
}

input.addEventListener("input", search);
input.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") list.querySelector("a")?.click();
});
addEventListener("keydown", (event) => {
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  input.focus();
});
box.hidden = false;

const openFlow = () => document.querySelector(":target .follow")?.setAttribute("open", "");
addEventListener("hashchange", openFlow);
addEventListener("load", openFlow);
