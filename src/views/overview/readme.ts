import { shorten } from "../../analysis/wording.ts";
import { blocksOf, type ReadmeBlock } from "./readme-blocks.ts";

const MAX_PARAGRAPHS = 3;
const MAX_PARAGRAPH_LENGTH = 600;
const MIN_PROSE_LETTERS = 16;
/** A heading of so many words is a tagline. */
const MIN_TAGLINE_WORDS = 6;
/** How far down a paragraph that says what the project is may still replace the first. */
const MAX_PASSED_OVER = 3;

const INTRODUCES = /^\W*(about|overview|introduction|intro|description|summary|welcome|what( is|'s|’s)|why)\b/i;
/** Such a section may stand before the introduction. */
const INTERRUPTS = /\b(sponsor|backer|support|donat|thank|news|announce|contents|notice|warning|status|translation)/i;
/** Such a heading starts the instructions, which are no longer an introduction. */
const INSTRUCTS =
  /^\W*(install|usage|use\b|using|quick ?start|get(ting)? started|set ?up|(key )?features|requirements|prereq|build|run|develop|local|deploy|test|config|example|documentation|contribut|licen[sc]e|how to|api\b)/i;

const ADVERT =
  /\b(sponsor(s|ed|ship)?|we('re|’re| are) hiring|donat(e|ion)s?|buy me a|your support|give (us|it) a star|star (us|this)|join (us|our|the)|follow us|sign up|stand with|is (now )?(out|available|live)!)|[★⭐]/i;
const NOTICE =
  /^\W*((note|warning|important|caution|tip|new|update|notice|disclaimer|attention)\b[^.]{0,20}[:!]|please |if you|looking for|for (more|details|the)|see |check out|read |visit |this project was (bootstrapped|generated)|this was created)|^This is a .{0,30}project bootstrapped/i;
const MARKUP = /^(\.\. |\[!\w+\]|!?\[!?\[|\|\S+\||:\w+:|={3,})/;
const DEFINES = /^(\S+ ){1,6}?(is|are) (an?|the)\b|^This (repo|repository|project|package|library) /;

/** What a README says that its project is: the paragraph that defines it or else the first, and those that follow. */
export function openingParagraphs(readme: string): string[] {
  const found = candidatesIn(blocksOf(readme));
  const first = found.slice(0, MAX_PASSED_OVER + 1).find(({ text }) => DEFINES.test(text)) ?? found[0];
  return found
    .slice(first && found.indexOf(first))
    .filter(({ section }) => section === first?.section)
    .slice(0, MAX_PARAGRAPHS)
    .map(({ text }) => shorten(text, MAX_PARAGRAPH_LENGTH));
}

function candidatesIn(blocks: ReadmeBlock[]): { text: string; section: number }[] {
  const found: { text: string; section: number }[] = [];
  let [section, isOpen, manualBegan] = [0, true, false];
  for (const block of blocks) {
    const isTitle = block.heading === 1 && section === 0;
    if (block.heading && (isTitle || manualBegan || found.length > 0 || !isTagline(block))) {
      section++;
      manualBegan ||= !isTitle && INSTRUCTS.test(block.text);
      const opensFreely = !manualBegan && found.length === 0 && !INTERRUPTS.test(block.text);
      isOpen = isTitle || opensFreely || INTRODUCES.test(block.text);
    } else if (isOpen) {
      const text = proseOf(block);
      if (text) found.push({ text, section });
    }
  }
  return found;
}

const isTagline = ({ text }: ReadmeBlock): boolean =>
  text.split(" ").length >= MIN_TAGLINE_WORDS && ![INTRODUCES, INTERRUPTS, INSTRUCTS].some((each) => each.test(text));

function proseOf({ text, unlinked }: ReadmeBlock): string | undefined {
  if (MARKUP.test(text) || (unlinked.match(/\p{L}/gu)?.length ?? 0) < MIN_PROSE_LETTERS) return undefined;
  const sentences = text.replace(/ <?https?:[^>\s]*>?_*(?=[\s.,]|$)/g, "").split(/(?<=[.!?]) (?=\P{Ll})/u);
  // A sentence that ends in a colon leads into code or a list, which is not shown.
  const end = sentences.findIndex(
    (each) => /(:|the following\.?)$/.test(each) || ADVERT.test(each) || NOTICE.test(each),
  );
  return sentences.slice(0, end < 0 ? undefined : end).join(" ") || undefined;
}
