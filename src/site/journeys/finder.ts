import { by } from "../../model/collections.ts";
import { baseNameOf } from "../../model/paths.ts";
import { downloadJson } from "../browser/download.ts";
import { element } from "../browser/element.ts";
import { showChosenHome } from "../browser/home.ts";
import { address, addressed } from "../map/browser/address.ts";
import { moduleHref } from "../routes.ts";
import { borrow, latestOnly } from "./borrow.ts";

const MOST_SUGGESTIONS = 20;

const input = document.querySelector<HTMLInputElement>("#finder-target");
const status = document.getElementById("finder-status");
const found = document.getElementById("found");
const whenLatest = latestOnly();

let targets: string[] | undefined;

/** Whole paths first, then whole names, then the shortest. */
async function matching(text: string): Promise<string[]> {
  targets ??= await downloadJson<string[]>("journeys/targets.json");
  const wanted = text.trim().toLowerCase();
  return targets
    .filter((path) => path.toLowerCase().includes(wanted))
    .sort(
      by(
        (path) => Number(path !== text),
        (path) => Number(!`${baseNameOf(path).toLowerCase()}.`.startsWith(`${wanted}.`)),
        (path) => path.length,
      ),
    );
}

async function journeyTo(text: string): Promise<{ path?: string; journey?: HTMLElement }> {
  const [path] = await matching(text);
  return path === undefined ? {} : { path, journey: await borrow(moduleHref(path), "journey") };
}

function follow(text: string): Promise<void> {
  return whenLatest(journeyTo(text), (answer) => {
    if (!input || !status || !found) return;
    const { path, journey } = answer ?? {};
    address("to", path);
    if (path === undefined || !journey) {
      status.textContent = answer
        ? `No module outside the tests has “${text}” in its path.`
        : "The journey could not be loaded.";
      found.replaceChildren();
      return;
    }
    input.value = path;
    status.textContent = "";
    found.replaceChildren(element("h2", {}, "To ", element("a", { href: moduleHref(path) }, path)), journey);
    showChosenHome();
  });
}

async function suggest(): Promise<void> {
  const paths = await matching(input?.value ?? "").catch(() => []);
  input?.list?.replaceChildren(...paths.slice(0, MOST_SUGGESTIONS).map((value) => element("option", { value })));
}

function followAddress(): void {
  const to = addressed("to");
  if (to !== undefined) void follow(to);
}

input?.addEventListener("input", suggest);
input?.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  void follow(input.value);
});
addEventListener("hashchange", followAddress);
followAddress();
