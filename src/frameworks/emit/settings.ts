import type { Site } from "../../model/linked.ts";
import { pickText, type TextPick } from "../picks.ts";
import { settledTexts, textsOf } from "../read-text.ts";
import type { Emit } from "../rule.ts";
import { isWhole } from "../text.ts";

/** The call reads an environment variable. Only its name is kept. */
export const setting =
  (name: TextPick): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => textsOf(pickText(name, site)), isWhole)
      .filter(({ text }) => isWhole(text))
      .map(({ site, text }) => ({
        is: "setting",
        name: text.value,
        by: site,
        fallbacks: text.fallbacks,
        at: { file: site.blame.file.path, line: site.blame.line },
      }));
