import { element } from "../browser/element.ts";

const ACTIONS = ["approve", "reject", "defer"];

/** Where the clipboard is out of reach, the command is selected for the reader to copy. */
async function copy(command: HTMLElement, action: string, said: HTMLElement): Promise<void> {
  command.textContent = command.textContent.replace(/(?<=review )\w+/, action);
  try {
    await navigator.clipboard.writeText(command.textContent);
    said.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(command);
    said.textContent = "Selected";
  }
}

for (const row of document.querySelectorAll(".queue .command")) {
  const command = row.querySelector("code");
  const said = document.createElement("output");
  for (const action of command ? ACTIONS : []) {
    const button = element("button", { type: "button" }, `Copy ${action}`);
    button.addEventListener("click", () => void copy(command as HTMLElement, action, said));
    row.append(button);
  }
  row.append(said);
}
