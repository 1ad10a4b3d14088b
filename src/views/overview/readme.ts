import MarkdownIt from "markdown-it";
import { shorten } from "../../analysis/wording.ts";

const MAX_PARAGRAPHS = 3;
const MAX_PARAGRAPH_LENGTH = 600;
const MAX_READ = 50_000;
const MIN_PROSE_LETTERS = 16;

const parser = new MarkdownIt({ html: true });
type Token = ReturnType<typeof parser.parse>[number];

/** The first run of prose in a README, past its logo, badges and title. reStructuredText is near enough to Markdown. */
export function openingParagraphs(readme: string): string[] {
  const tokens = parser.parse(readme.slice(0, MAX_READ).replace(/^\uFEFF?(---\r?\n[\s\S]*?\n---\r?\n)?/, ""), {});
  const paragraphs: string[] = [];
  for (const [position, token] of tokens.entries()) {
    if (token.type === "heading_open" && paragraphs.length > 0) break;
    if (token.type !== "paragraph_open" || token.level > 1) continue;
    const text = proseOf(tokens[position + 1]?.children ?? []);
    // A paragraph that ends in a colon leads into code or a list, which is not shown.
    if (text?.endsWith(":") && paragraphs.length > 0) break;
    if (text) paragraphs.push(shorten(text, MAX_PARAGRAPH_LENGTH));
    if (paragraphs.length === MAX_PARAGRAPHS) break;
  }
  return paragraphs;
}

function proseOf(inline: Token[]): string | undefined {
  let [text, unlinked, inLink] = ["", "", false];
  for (const { type, content } of inline) {
    if (type === "link_open" || type === "link_close") inLink = type === "link_open";
    const piece = type === "text" || type === "code_inline" ? content : type.endsWith("break") ? " " : "";
    text += piece;
    if (!inLink) unlinked += piece;
  }
  const isDirective = /^(\.\. |\[!\w+\]|\|\S+\||:\w+:|={3,})/.test(text);
  if (isDirective || (unlinked.match(/\p{L}/gu)?.length ?? 0) < MIN_PROSE_LETTERS) return undefined;
  return text
    .replace(/ <https?:[^>\s]*>_*/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
