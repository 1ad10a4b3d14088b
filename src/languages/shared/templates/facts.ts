import type { WrittenName } from "../../../model/linked.ts";
import type { Facts } from "../../contract/facts.ts";
import { FactsBuilder, type Span } from "../facts-builder.ts";
import { Fingerprint } from "../fingerprint.ts";
import { blankRanges } from "../lines.ts";
import { keepCodeOf, SourceCode } from "../source-code.ts";
import { isString, type TemplateToken } from "./tokens.ts";

/** All of a template is its code, markup included. The hash ignores comments, and how much space stands in a place. */
export function hashOfTemplate(text: string, comments: Span[]): string {
  const hash = new Fingerprint();
  hash.add(blankRanges(text, comments).replace(/\s+/g, " ").trim());
  return hash.digest();
}

export interface TemplateReading {
  names: WrittenName[];
  comments: Span[];
  /** Of its tags and expressions, in order. */
  tokens: TemplateToken[];
}

/** The markup between the tokens, and the literals among them. */
function valuesIn(text: string, tokens: TemplateToken[]): Span[] {
  const kept = tokens.filter((token) => !isString(token) && !/^[\d"']/.test(token.text));
  const gaps = [...kept, { start: text.length }].map(({ start }, at) => ({
    start: kept[at - 1]?.end ?? 0,
    end: start,
  }));
  return gaps.filter(({ start, end }) => text.slice(start, end).trim() !== "");
}

/** The facts of a template whose expressions are in a language of its own. */
export function templateFacts(text: string, { names, comments, tokens }: TemplateReading): Facts {
  const out = new FactsBuilder(text);
  out.facts.writtenNames = names;
  out.facts.codeHash = hashOfTemplate(text, comments);
  const code = blankRanges(text, comments);
  keepCodeOf(out.facts, new SourceCode(code, () => valuesIn(code, tokens)));
  return out.finish();
}

/** Finds where each of several closing marks next stands, without searching again for one that is not there. */
export function closerIn(text: string): (mark: string, from: number) => number | undefined {
  const found = new Map<string, number>();
  return (mark, from) => {
    const known = found.get(mark);
    const at = known !== undefined && (known < 0 || known >= from) ? known : text.indexOf(mark, from);
    found.set(mark, at);
    return at < 0 ? undefined : at;
  };
}
