import { Limit } from "../../../model/limits.ts";
import type { Code, Site } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { role } from "../../emit/roles.ts";
import { arg, codeOf, decorated, handler, option } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";

const from = ["click", "rich_click", "asyncclick", "flask"];

const dashed = ({ decorates }: Site): string => decorates?.name.toLowerCase().replaceAll("_", "-") ?? "";

const givenName = (site: Site): string | undefined => stringOf(arg(0, "name")(site));

/** Click drops these endings since 8.2, and Typer keeps them. */
const commandName = (site: Site): string => givenName(site) ?? dashed(site).replace(/-(command|cmd|group|grp)$/, "");

const GROUPS = new Limit(8, "nested Click groups", "commands below them have no role");

/** `@click.command()`, or `@cli.command()` where `cli` is a function that such a decorator made a group. */
function makesCommand(site: Site, depth = 0): boolean {
  if (site.name !== "command" && site.name !== "group") return false;
  const groups = GROUPS.reach(depth + 1, codeOf(site.receiver));
  return (
    isFrom(site.paths, from) ||
    groups.some(({ decorators }) => decorators.some((each) => makesCommand(each, depth + 1)))
  );
}

const commandsOf = (code: Code): Detection[] =>
  code.decorators
    .filter((site) => makesCommand(site))
    .map((site) => ({ is: "role", role: "entry", target: code, label: commandName(site), at: placeOf(site) }));

export const click: Framework = {
  id: "click",
  label: "Click",
  docs: "https://click.palletsprojects.com/en/stable/commands-and-groups/",
  uses: from,
  rules: [{ id: "command", symbol: ({ kind }) => kind === "function", emit: commandsOf }],
};

export const typer: Framework = {
  id: "typer",
  label: "Typer",
  docs: "https://typer.tiangolo.com/tutorial/commands/name/",
  uses: ["typer"],
  rules: [
    {
      id: "command",
      call: "command",
      from: "typer",
      emit: role("entry", { target: decorated, label: (site) => givenName(site) ?? dashed(site) }),
    },
    { id: "command", call: "callback", from: "typer", emit: role("entry", { target: decorated }) },
    {
      id: "command",
      call: "Typer add_typer",
      from: "typer",
      emit: role("entry", { target: handler(option("callback")) }),
    },
    { id: "command", call: "run", from: "typer", emit: role("entry", { target: handler(arg(0, "function")) }) },
  ],
};
