// The one way to write markup outside an Astro template. It runs in the browser too.
// Use it for what a site repeats thousands of times, such as a symbol, because an Astro component costs far more.

/** Markup that is safe to put in a page as it is. */
export class Html {
  readonly markup: string;

  /** Only for the site's own code, and what an escaping renderer wrote: Astro, markdown-it, or `html` at build time. */
  constructor(markup: string) {
    this.markup = markup;
  }

  toJSON(): string {
    return this.markup;
  }
}

/** Strings are text. `false` and `undefined` leave nothing, so that a part can be written `condition && part`. */
export type Content = Html | string | number | false | undefined | readonly Content[];

type Escape = (text: string) => string;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };
const entityOf = (char: string): string => ENTITIES[char] ?? char;

// Quotes stay as they are in text, where source code has millions of them.
// A browser would read a bare carriage return as a line's end, and so miscount the lines of a listing.
const inText: Escape = (text) => text.replace(/[&<>\r]/g, entityOf);
const inAttribute: Escape = (text) => text.replace(/[&<>"]/g, entityOf);
const inTag: Escape = (text) => {
  if (text) throw new Error(`"${text}" stands inside a tag, where only a value between double quotes can be escaped`);
  return text;
};

function escapeAfter(markup: string): Escape {
  if (/="[^"]*$/.test(markup)) return inAttribute;
  return /<[^>]*$/.test(markup) ? inTag : inText;
}

/** As in JSX, a line break is a space between words or attributes, and nothing beside a tag or a value. */
const onOneLine = (piece: string): string =>
  piece.replace(/(?<=^|>)\s*\n\s*|\s*\n\s*(?=<|$)/g, "").replace(/\s*\n\s*/g, " ");

/** Each piece of a template, with how to escape the value that follows it. */
const templates = new WeakMap<TemplateStringsArray, { piece: string; escaped: Escape }[]>();

function parsed(strings: TemplateStringsArray): { piece: string; escaped: Escape }[] {
  const pieces = strings.map(onOneLine);
  const template = pieces.map((piece, at) => ({ piece, escaped: escapeAfter(pieces.slice(0, at + 1).join("")) }));
  templates.set(strings, template);
  return template;
}

function markupOf(content: Content, escaped: Escape): string {
  if (typeof content === "string") return escaped(content);
  if (typeof content === "number") return String(content);
  if (!content) return "";
  if (content instanceof Html) return content.markup;
  let markup = "";
  for (const part of content) markup += markupOf(part, escaped);
  return markup;
}

/** A template whose values are escaped for the place where they stand, unless they are `Html` themselves. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  let markup = "";
  let at = 0;
  for (const { piece, escaped } of templates.get(strings) ?? parsed(strings))
    markup += piece + markupOf(values[at++], escaped);
  return new Html(markup);
}

export const NOTHING = html``;

export const isEmpty = ({ markup }: Html): boolean => markup === "";

export const joined = (parts: readonly Content[], separator: Content): Html =>
  html`${parts.map((part, at) => (at > 0 ? [separator, part] : part))}`;

/** Only the label, where there is nowhere to go. */
export const linkHtml = (href: string | undefined, label: Content): Html =>
  href ? html`<a href="${href}">${label}</a>` : html`${label}`;

export const tagHtml = (label: string): Html => html`<span class="tag">${label}</span>`;

/** Plain text with names between backticks. */
export const quotedHtml = (text: string): Html =>
  html`${text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part))}`;
