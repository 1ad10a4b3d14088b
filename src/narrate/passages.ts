import { z } from "zod";
import { fromModel } from "../model/grounding.ts";
import { linkKindSchema, type Passage } from "../views/narration/schema.ts";
import { type Brief, contentOf } from "./brief.ts";
import { proseChecker } from "./prose.ts";
import { GROUND_RULES, judging, type ModelQuestion } from "./question.ts";

const PROMPT = "model/narration@v1";
const LONGEST = { summary: 700, note: 240 };
const MOST_NOTES = 6;

const INSTRUCTIONS = `You explain one part of a codebase to a programmer who is new to it.
"summary": what it is for and how it does that, in at most three sentences and ${LONGEST.summary - 200} characters.
"notes": at most ${MOST_NOTES} remarks on the lines of "source" that matter most, each with the number that stands before its line. None if there is no source.
"relationships": at most ${MOST_NOTES} of the "neighbours" that matter most, each with its "kind" and "id" copied exactly, and one sentence on why.
Keep each remark under ${LONGEST.note - 80} characters.
${GROUND_RULES}`;

const answerShape = z.strictObject({
  summary: z.string(),
  notes: z.array(z.strictObject({ line: z.int(), text: z.string() })),
  relationships: z.array(z.strictObject({ kind: linkKindSchema, id: z.string(), text: z.string() })),
});

/** Asks for a passage. One line, name or relationship that the brief doesn't bear out withholds all of it. */
export function passageQuestion(brief: Brief): ModelQuestion<Passage> {
  const { about, subject, source, neighbours } = brief;
  return {
    prompt: PROMPT,
    subject: `${about} ${subject}`,
    instructions: INSTRUCTIONS,
    ...contentOf(brief),
    ...judging<z.infer<typeof answerShape>, Passage>(answerShape, ({ summary, notes, relationships }, call) => {
      const check = proseChecker(brief);
      const linked = relationships.flatMap(({ kind, id, text }) => {
        const neighbour = neighbours.find((each) => each.kind === kind && each.other === id);
        return neighbour ? { ...neighbour, text } : [];
      });
      const fault = [
        notes.length > MOST_NOTES || relationships.length > MOST_NOTES ? "it has too many notes" : undefined,
        notes.some(({ line }) => !source?.lines[line - 1]?.trim())
          ? "a note is on a line that holds no code of its subject"
          : undefined,
        linked.length < relationships.length ? "it states a relationship that the graph does not have" : undefined,
        check(summary, LONGEST.summary),
        ...[...notes, ...relationships].map(({ text }) => check(text, LONGEST.note)),
      ].find(Boolean);
      if (fault) return { fault };
      const placed = notes.flatMap(({ line, text }) =>
        source ? { file: source.file, line: source.startLine + line - 1, text } : [],
      );
      const grounding = fromModel(PROMPT, [call]);
      return {
        result: {
          about,
          subject,
          summary,
          notes: placed.sort((a, b) => a.line - b.line),
          relationships: linked,
          grounding,
        },
      };
    }),
  };
}
