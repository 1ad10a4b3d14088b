import type { Site } from "../../model/linked.ts";
import { pickText, type TextPick } from "../picks.ts";
import { settledTexts, textsOf } from "../read-text.ts";
import type { Emit } from "../rule.ts";
import { isWhole } from "../text.ts";

/** For the readers that fail unless a default comes second, or by that keyword. */
export const lacksDefault = ({ args, optionNames, block }: Site): boolean =>
  args.length < 2 && !optionNames.includes("default") && !block;

/** The call reads an environment variable. Only its name is kept. */
export const setting =
  (name: TextPick, isRequired?: (site: Site) => boolean): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => textsOf(pickText(name, site)), isWhole)
      .filter(({ text }) => isWhole(text))
      .map(({ site, text }) => ({
        is: "setting",
        name: text.value,
        required: isRequired?.(site),
        by: site,
        fallbacks: text.fallbacks,
        at: { file: site.blame.file.path, line: site.blame.line },
      }));
