import MarkdownIt from "markdown-it";

const MAX_READ = 50_000;

/** A paragraph or a heading as a reader sees it, be it written in Markdown or in HTML. */
export interface ReadmeBlock {
  text: string;
  /** The part of the text that is no link. */
  unlinked: string;
  /** From 1 to 6. */
  heading?: number;
}

const parser = new MarkdownIt({ html: true });
type Token = ReturnType<typeof parser.parse>[number];

const BREAKS = /^(p|div|center|section|blockquote|h[1-6]|hr)$/;
/** What stands in these is no running text. */
const ASIDES = /^(ul|ol|dl|table|details|figure|pre|svg|style|script|sub|sup|video)$/;

/** Collects blocks from tags and text, whichever syntax they came in. */
class BlockReader {
  readonly blocks: ReadmeBlock[] = [];
  #open: ReadmeBlock = { text: "", unlinked: "" };
  #asides = 0;
  #inLink = false;

  read(token: Token): void {
    const { type, tag, nesting, content, children } = token;
    if (type === "html_block") {
      for (const inline of parser.parseInline(content.replace(/<!--[\s\S]*?(-->|$)/g, ""), {})) this.read(inline);
      this.#tag("p", true);
    } else if (type === "html_inline") {
      const [, slash, name = ""] = /^<(\/?)([a-z\d]+)/i.exec(content) ?? [];
      if (!content.endsWith("/>") || /^[bh]r$/i.test(name)) this.#tag(name.toLowerCase(), slash === "/");
    } else if (type === "inline") for (const child of children ?? []) this.read(child);
    else if (type === "text" || type === "code_inline") this.#text(content);
    else if (type.endsWith("break")) this.#text(" ");
    else if (nesting !== 0) this.#tag(tag, nesting < 0);
  }

  #text(text: string): void {
    if (this.#asides > 0) return;
    this.#open.text += text;
    if (!this.#inLink) this.#open.unlinked += text;
  }

  #tag(name: string, closes: boolean): void {
    if (name === "a") this.#inLink = !closes;
    else if (name === "br") this.#text(" ");
    else if (ASIDES.test(name)) this.#asides = Math.max(0, this.#asides + (closes ? -1 : 1));
    else if (BREAKS.test(name)) {
      const text = this.#open.text.replace(/\s+/g, " ").trim();
      if (text) this.blocks.push({ ...this.#open, text });
      this.#open = { text: "", unlinked: "", heading: (!closes && Number(name[1])) || undefined };
      this.#inLink = false;
    }
  }
}

/** A README's running text, without its lists, tables, code and images. reStructuredText is near enough to Markdown. */
export function blocksOf(readme: string): ReadmeBlock[] {
  const reader = new BlockReader();
  const body = readme.slice(0, MAX_READ).replace(/^\uFEFF?(---\r?\n[\s\S]*?\n---\r?\n)?/, "");
  for (const token of parser.parse(body, {})) reader.read(token);
  return reader.blocks;
}
