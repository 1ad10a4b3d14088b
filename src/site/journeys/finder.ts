import { baseNameOf } from "../../model/paths.ts";
import { address, addressed, addressHash } from "../browser/address.ts";
import { downloadJson } from "../browser/download.ts";
import { element } from "../browser/element.ts";
import { goneHomeNote, showGone } from "../browser/gone.ts";
import { currentHome, showChosenHome, tiedHomes } from "../browser/home.ts";
import { moduleHref } from "../routes.ts";
import { count, number } from "../text/numbers.ts";
import { borrowJourney, latestOnly } from "./borrow.ts";
import { onlyMeaning, pathsMatching } from "./matches.ts";

const MOST_OFFERED = 20;

const input = document.querySelector<HTMLInputElement>("#finder-target");
const status = document.getElementById("finder-status");
const found = document.getElementById("found");
const whenLatest = latestOnly();

type Lookup = { path: string; journey: HTMLElement } | { offered: string[]; note: string; gone?: string };

let targets: string[] | undefined;

async function matching(text: string): Promise<string[]> {
  targets ??= await downloadJson<string[]>("journeys/targets.json");
  return pathsMatching(targets, text);
}

const journeyTo = async (path: string): Promise<Lookup> => ({
  path,
  journey: await borrowJourney(path),
});

async function answerTyped(text: string): Promise<Lookup> {
  const offered = await matching(text);
  const path = onlyMeaning(offered, text);
  if (path !== undefined) return journeyTo(path);
  return {
    offered,
    note:
      offered.length > 0
        ? `${count(offered.length, "module")} have “${text}” in their path. Choose one.`
        : `No module outside the tests has “${text}” in its path.`,
  };
}

/** An address names a whole path. Another module of the same name is offered, and never put in its place. */
async function answerAddressed(path: string): Promise<Lookup> {
  const offered = await matching(baseNameOf(path));
  if (offered.includes(path)) return journeyTo(path);
  const gone = `This atlas has no journey to “${path}”. It may have been moved or removed.`;
  return { offered, gone, note: offered.length > 0 ? "These have a similar name." : "" };
}

function offer(paths: string[]): Node[] {
  const rows = paths
    .slice(0, MOST_OFFERED)
    .map((to) => element("li", {}, element("a", { className: "path", href: addressHash({ to }) }, to)));
  if (paths.length > rows.length)
    rows.push(element("li", {}, `and ${number(paths.length - rows.length)} more; type more of the path`));
  return rows.length > 0 ? [element("ul", { className: "rows", ariaLabel: "Matches" }, ...rows)] : [];
}

/** On a tie the address names the Home too, or another reader would see the journey from theirs. */
function addressHome(journey: HTMLElement): void {
  const [named, tied] = [addressed("home"), tiedHomes()];
  const known = found?.dataset.homes ?? "[]";
  if (named !== undefined && !JSON.parse(known).includes(named)) showGone(goneHomeNote(named));
  address("home", journey.querySelector("[data-for-home]") ? (currentHome() ?? tied[0]) : undefined);
}

function show(answer: Lookup | undefined): void {
  if (!input || !status || !found) return;
  if (!answer || "offered" in answer) {
    const { offered = [], note = "The journey could not be loaded.", gone } = answer ?? {};
    if (answer && !gone) address("to", undefined);
    showGone(gone);
    status.textContent = note;
    found.replaceChildren(...offer(offered));
    return;
  }
  const { path, journey } = answer;
  const heading = element("h2", { tabIndex: -1 }, "To ", element("a", { href: moduleHref(path) }, path));
  const hadFocus = found.contains(document.activeElement);
  showGone();
  address("to", path);
  addressHome(journey);
  input.value = path;
  status.textContent = "";
  found.replaceChildren(heading, journey);
  showChosenHome();
  if (hadFocus) heading.focus();
}

async function suggest(): Promise<void> {
  const paths = await matching(input?.value ?? "").catch(() => []);
  input?.list?.replaceChildren(...paths.slice(0, MOST_OFFERED).map((value) => element("option", { value })));
}

function followAddress(): void {
  const to = addressed("to");
  if (to !== undefined) void whenLatest(answerAddressed(to), show);
}

input?.addEventListener("input", suggest);
input?.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  void whenLatest(answerTyped(input.value), show);
});
addEventListener("hashchange", followAddress);
followAddress();
