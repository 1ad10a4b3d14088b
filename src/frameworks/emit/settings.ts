import type { Site } from "../../model/linked.ts";
import type { Detection } from "../detections.ts";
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
  (matched) => {
    const texts = settledTexts(matched, (site) => textsOf(pickText(name, site)), isWhole);
    if (texts.length === 0) return [{ is: "computed-setting" }];
    return texts.map(({ site, text }): Detection => {
      const at = { file: site.blame.file.path, line: site.blame.line };
      if (!isWhole(text)) return { is: "computed-setting", at };
      return { is: "setting", name: text.value, required: isRequired?.(site), by: site, fallbacks: text.fallbacks, at };
    });
  };
