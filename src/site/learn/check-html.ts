import type { Check, Option } from "../../model/learn.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import { lineHref } from "../data/source-links.ts";
import { escapeAttribute, escapeText } from "../text/html.ts";
import { tailAmong } from "./tails.ts";

/** The question, and what stands before the place that proves its answer. */
const WORDS: Record<Check["asks"], [question: string, proof: string]> = {
  callee: ["Which of these does {} call by name?", "The call is at"],
  caller: ["Which of these calls {} by name?", "The call is at"],
  import: ["Which of these does this module import directly?", "See"],
  importer: ["Which of these imports this module directly?", "See"],
  entry: ["Which of these is an entry point whose imports lead to this module?", "It is an entry point by"],
  rank: ["Which of these ranks highest as an entry point?", "It is an entry point by"],
};

/** Options leave out the folders that all of them share, and the file where all are in one. */
function labelsOf(options: Option[]): string[] {
  const places = options.map(({ at }) => at);
  let shared = folderOf(places[0] ?? "");
  while (shared && !places.every((at) => at.startsWith(`${shared}/`))) shared = folderOf(shared);
  return options.map(({ at, name }) => {
    const short = shared ? at.slice(shared.length + 1) : at;
    if (name === undefined) return escapeText(shared ? `${baseNameOf(shared)}/${short}` : at);
    return escapeText(name) + (new Set(places).size > 1 ? ` <small>${escapeText(tailAmong(at, places))}</small>` : "");
  });
}

/** A string, since there are four on each of thousands of pages. `from` is the module whose page it is on. */
export function checkHtml({ asks, subject = "", options, answer, proof }: Check, from?: string): string {
  const [question, lead] = WORDS[asks];
  const labels = labelsOf(options);
  const href = lineHref(proof.file, proof.line, from);
  const place = escapeText(baseNameOf(proof.file) + (proof.line ? `:${proof.line}` : ""));
  return [
    `<fieldset data-asks="${asks}" data-answer="${answer}">`,
    `<legend>${question.replace("{}", () => `<code>${escapeText(subject)}</code>`)}</legend>`,
    ...labels.map((label) => `<button>${label}</button>`),
    `<details><summary>Answer</summary><p><code>${labels[answer]}</code>. ${lead} `,
    href ? `<a href="${escapeAttribute(href)}">${place}</a>` : place,
    ".</p></details></fieldset>",
  ].join("");
}
