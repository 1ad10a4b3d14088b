import markdownIt from "markdown-it";
import { REST_DIALECTS } from "../colour/shipped.ts";
import { jsdocToMarkdown, restToMarkdown } from "./doc-dialects.ts";
import { Html, html } from "./html.ts";

// A doc comment is anyone's text: it gets no HTML of its own, no images, and links to the web only.

const markdown = markdownIt({ html: false, linkify: true });
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const isWebLink = (href: unknown): boolean => typeof href === "string" && /^(https?:\/\/|mailto:)/i.test(href);

const { rules } = markdown.renderer;
rules.image = (tokens, at) => html`${tokens[at]?.content}`.markup;
// The page's own outline must not take in a comment's headings.
rules.heading_open = () => "<p><strong>";
rules.heading_close = () => "</strong></p>";
rules.fence = rules.code_block = (tokens, at) => html`<pre>${tokens[at]?.content}</pre>`.markup;

/** Other links are relative to the project's own documentation, which is not here. Their words stay. */
markdown.core.ruler.push("web-links-only", (state) => {
  for (const block of state.tokens) {
    let dropping = false;
    for (const [at, token] of (block.children ?? []).entries()) {
      if (token.type === "link_open") {
        const hasWords = block.children?.[at + 1]?.content.trim() || block.children?.[at + 1]?.nesting === 1;
        dropping = !hasWords || !isWebLink(token.attrGet("href"));
        token.attrSet("rel", "nofollow noreferrer");
      }
      if (token.type === "link_open" || token.type === "link_close") token.hidden = dropping;
    }
  }
});

type InlineForm = [pattern: RegExp, codeOf: (match: RegExpExecArray) => string];

/** What the dialects write within a line, and the code that it stands for; an empty string drops it. */
const INLINE_FORMS: InlineForm[] = [
  [/\{@(?:link|linkcode|linkplain)\s+([^\s|}]+)[\s|]*([^}]{0,200})\}/y, ([, target = "", label]) => label || target],
  [/\{@(?:code|literal)\s+([^}]{1,200})\}/y, ([, code = ""]) => code],
  [/:[a-z:]{2,20}:`~(?:\w*\.)*([^`]{1,200})`/y, ([, name = ""]) => name],
  [/:[a-z:]{2,20}:`[.!]?([^`]{1,200}?)(?:\s*<[^`]*>)?`/y, ([, name = ""]) => name],
  [/__\w+__(?!\w)/y, ([name]) => name],
  // Tags that only format. One that is never closed is being talked about, and stays.
  [/<(span|p|b|i|em|strong|code|tt|summary)(?: class="[\w -]*")?>(?=[\s\S]{0,1000}?<\/\1>)/y, () => ""],
  [/<\/(?:span|p|b|i|em|strong|code|tt|summary)>|<br ?\/?>|^<p>/my, () => ""],
];

markdown.inline.ruler.before("emphasis", "dialects", (state, silent) => {
  if (!"{:_<".includes(state.src.charAt(state.pos))) return false;
  for (const [pattern, codeOf] of INLINE_FORMS) {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) continue;
    const code = codeOf(match);
    if (code && !silent) state.push("code_inline", "code", 0).content = code;
    state.pos += match[0].length;
    return true;
  }
  return false;
});

export interface DocHtml {
  lead: Html;
  /** All after the first block, when there is enough of it to fold away. */
  rest?: Html;
}

const LONGEST_UNFOLDED = 420;

/** Lines of plain words, in which no dialect sees any markup. Parsing them would only cost time. */
const PLAIN = /^[A-Za-z](?:[A-Za-z\d,.;'()-]| (?=\S)|\n(?=[A-Za-z]))*$/;

export const docHtml = (doc: string, language: string): DocHtml =>
  doc.length <= LONGEST_UNFOLDED && PLAIN.test(doc) ? { lead: html`<p>${doc}</p>` } : parsedDocHtml(doc, language);

export function parsedDocHtml(doc: string, language: string): DocHtml {
  const tokens = markdown.parse(REST_DIALECTS.includes(language) ? restToMarkdown(doc) : jsdocToMarkdown(doc), {});
  const render = (part: typeof tokens) => new Html(markdown.renderer.render(part, markdown.options, {}).trim());
  const firstBlockEnd = tokens.findIndex((token) => token.level === 0 && token.nesting !== 1) + 1;
  if (doc.length <= LONGEST_UNFOLDED || firstBlockEnd === tokens.length) return { lead: render(tokens) };
  return { lead: render(tokens.slice(0, firstBlockEnd)), rest: render(tokens.slice(firstBlockEnd)) };
}

/** A summary or a README's paragraph, where only `code` is markup. */
export const sentenceHtml = (text: string): Html =>
  // The split gives three parts for each span of code: the text before it, its backticks, and the code.
  html`${text.split(/(`{1,2})([^`]+)\1/).map((part, at) => [part, false as const, html`<code>${part}</code>`][at % 3])}`;
