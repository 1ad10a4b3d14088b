import type { ShownQuestion } from "../../views/learn/schema.ts";
import { element } from "../browser/element.ts";
import { canRemember } from "../browser/storage.ts";
import { pageHref } from "../routes.ts";
import { type ModuleStatus, markExplored, markUnderstood, onProgress, readProgress, standingOf } from "./progress.ts";

const WHY_NOT: Record<ShownQuestion["asks"], string> = {
  callee: "that name is nowhere in the code of the caller.",
  caller: "its code never names the one that is asked about.",
  import: "this module has no import of it.",
  importer: "it has no import of this module.",
  entry: "it is no entry point, or nothing that it imports leads here.",
};

const NOT_YET = "Answer them all to mark this module as understood.";
const STANDINGS: Record<ModuleStatus, string> = {
  new: NOT_YET,
  explored: NOT_YET,
  changed: "The file has changed since you understood it. Answer again to renew the mark.",
  understood: "Understood. The mark stays until the file changes.",
};

function setUpQuestion(question: HTMLElement, onPass: () => void): void {
  const options = [...question.querySelectorAll("button")];
  const verdict = element("p", { role: "status" });
  const proof = question.querySelector("details");
  proof?.before(verdict);
  for (const [position, option] of options.entries()) {
    option.addEventListener("click", () => {
      if (option.ariaDisabled) return;
      const isRight = position === Number(question.dataset.answer);
      option.className = isRight ? "right" : "wrong";
      // `disabled` would take the keyboard's focus away.
      for (const spent of isRight ? options : [option]) spent.ariaDisabled = "true";
      if (isRight) {
        verdict.replaceChildren(element("b", {}, "Right: "), ...(proof?.querySelector("p")?.childNodes ?? []));
        question.classList.add("passed");
        onPass();
      } else {
        const why = WHY_NOT[question.dataset.asks as ShownQuestion["asks"]];
        verdict.replaceChildren(`Not ${option.firstChild?.textContent?.trim()}: ${why}`);
      }
    });
  }
}

/** Returns the way to stop following progress. */
export function setUpChecks(section: HTMLElement): (() => void) | undefined {
  const { module: path = "", hash = "" } = section.dataset;
  markExplored(path);
  const questions = [...section.querySelectorAll("fieldset")];
  if (questions.length === 0) return undefined;

  const status = element("p", { role: "status", className: "standing" });
  section.querySelector("h2, h3")?.after(status);
  const show = (): void => {
    const standing = standingOf(readProgress(), path, hash);
    if (section.dataset.standing === standing) return;
    section.dataset.standing = standing;
    const isLost = standing === "understood" && !canRemember();
    status.replaceChildren(
      isLost ? "Understood, but this browser blocks storage and will forget it." : STANDINGS[standing],
      " ",
      element("a", { href: pageHref("learn/#progress") }, "Your progress"),
    );
  };
  let left = questions.length;
  for (const question of questions) setUpQuestion(question, () => --left === 0 && markUnderstood(path, hash));
  show();
  return onProgress(show);
}
