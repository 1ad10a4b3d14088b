import { baseNameOf, folderOf } from "../../model/paths.ts";
import { shortNamesOf } from "../../model/short-names.ts";
import type { Option, ShownQuestion } from "../../views/learn/schema.ts";
import { lineHref } from "../data/source-links.ts";
import { type Content, type Html, html, linkHtml } from "../text/html.ts";
import { checksOf } from "./data.ts";

/** The question, and what stands before the place that proves its answer. */
const WORDS: Record<ShownQuestion["asks"], [question: string, proof: string]> = {
  callee: ["Which of these does {} call by name?", "The call is at"],
  caller: ["Which of these calls {} by name?", "The call is at"],
  import: ["Which of these does this module import directly?", "See"],
  importer: ["Which of these imports this module directly?", "See"],
  entry: ["Which of these is an entry point whose imports or calls lead to this module?", "It is an entry point by"],
};

/** Options leave out the folders that all of them share, and the file where all are in one. */
function labelsOf(options: Option[]): Content[] {
  const places = options.map(({ at }) => at);
  let shared = folderOf(places[0] ?? "");
  while (shared && !places.every((at) => at.startsWith(`${shared}/`))) shared = folderOf(shared);
  const shortNames = shortNamesOf(places);
  return options.map(({ at, name }, position) => {
    const short = shared ? at.slice(shared.length + 1) : at;
    if (name === undefined) return shared ? `${baseNameOf(shared)}/${short}` : at;
    return [name, new Set(places).size > 1 && html` <small>${shortNames[position]}</small>`];
  });
}

/** `from` is the module whose page it is on. */
export function checkHtml({ asks, subject = "", options, answer, proof }: ShownQuestion, from?: string): Html {
  const [question, lead] = WORDS[asks];
  const labels = labelsOf(options);
  const [before, after] = question.split("{}");
  const place = baseNameOf(proof.file) + (proof.line ? `:${proof.line}` : "");
  return html`
    <fieldset data-asks="${asks}" data-answer="${answer}">
      <legend>${before}${after !== undefined && html`<code>${subject}</code>${after}`}</legend>
      ${labels.map((label) => html`<button>${label}</button>`)}
      <details>
        <summary>Answer</summary>
        <p><code>${labels[answer]}</code>. ${lead} ${linkHtml(lineHref(proof.file, proof.line, from), place)}.
      </details>
    </fieldset>`;
}

/** All the questions on a module. `from` is as in `checkHtml`. */
export function quizHtml(path: string, from?: string): Html {
  const checks = checksOf(path);
  return checks.length > 0
    ? html`<div>${checks.map((check) => checkHtml(check, from))}</div>`
    : html`<p class="quiet">No questions: too little is certain here for a fair one.</p>`;
}
