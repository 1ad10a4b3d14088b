import type { Site, TracedValues } from "../../../model/linked.ts";
import { singularize } from "../../names.ts";
import { stringOf } from "../../read-text.ts";
import { entryOf, wordsOf } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { isOnRouter } from "./laravel-groups.ts";

const ACTIONS = [
  { action: "index", methods: ["GET"], isMember: false },
  { action: "create", methods: ["GET"], isMember: false },
  { action: "store", methods: ["POST"], isMember: false },
  { action: "show", methods: ["GET"], isMember: true },
  { action: "edit", methods: ["GET"], isMember: true },
  { action: "update", methods: ["PUT", "PATCH"], isMember: true },
  { action: "destroy", methods: ["DELETE"], isMember: true },
];

const FORM = /^(create|edit)$/;

/** The words that an application puts in its paths for `create` and `edit`. */
export const resourceVerbs = perProgram(
  (program): TracedValues =>
    productCalls(program, "php", "resourceVerbs")
      .filter(isOnRouter)
      .flatMap(({ args }) => args[0] ?? []),
);

export const MODIFIERS = "only except parameters parameter shallow creatable destroyable prefix name names as";

/** A resource's options: as an array, or by the calls that follow it. */
export class ResourceOptions {
  constructor(
    private readonly array: TracedValues,
    private readonly calls: Site[],
  ) {}

  /** Nothing where the option isn't given. */
  given(name: string): TracedValues | undefined {
    const entry = entryOf(this.array, name);
    return this.calls.findLast((call) => call.name === name)?.args.flat() ?? (entry.length > 0 ? entry : undefined);
  }

  isOn(name: string): boolean {
    return this.given(name)?.every(({ literal }) => literal === true) ?? false;
  }

  /** The name of an action's route, unless it is to be made from `base`. */
  nameFor(action: string, base: string): string {
    const single = this.calls.find(({ name, args }) => name === "name" && stringOf(args[0]) === action);
    const names = this.given("names") ?? [];
    const own = stringOf(single?.args[1] ?? entryOf(names, action));
    return own ?? [stringOf(entryOf(this.array, "as")), stringOf(names) ?? base, action].filter(Boolean).join(".");
  }

  parameterFor(resource: string): string {
    const single = this.calls.find(({ name, args }) => name === "parameter" && stringOf(args[0]) === resource);
    const named = stringOf(single?.args[1] ?? entryOf(this.given("parameters") ?? [], resource));
    return `{${(named ?? singularize(resource)).replaceAll("-", "_")}}`;
  }
}

function isOffered(action: string, registrar: string, options: ResourceOptions): boolean {
  const [only, except] = [options.given("only"), options.given("except")];
  if (except && wordsOf(except).includes(action)) return false;
  if (only ? !wordsOf(only).includes(action) : registrar.startsWith("api") && FORM.test(action)) return false;
  if (!/singleton/i.test(registrar) || /^(show|edit|update)$/.test(action)) return true;
  return action !== "index" && (options.isOn("creatable") || (action === "destroy" && options.isOn("destroyable")));
}

/** The routes that `resource`, `singleton` and their kin make of a name such as `admin/photos.comments`. */
export function resourceRoutes(
  registrar: string,
  name: string,
  options: ResourceOptions,
  verbs: TracedValues,
): { action: string; methods: string[]; path: string; name: string }[] {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const parents = name.slice(folder.length).split(".");
  const own = parents.pop() ?? "";
  const above = parents.map((parent) => `${parent}/${options.parameterFor(parent)}/`).join("");
  const key = /singleton/i.test(registrar) ? "" : `/${options.parameterFor(own)}`;
  const suffixOf = (action: string): string =>
    FORM.test(action) ? `/${stringOf(entryOf(verbs, action)) ?? action}` : "";
  return ACTIONS.filter(({ action }) => isOffered(action, registrar, options)).map(({ action, methods, isMember }) => ({
    action,
    methods,
    name: options.nameFor(action, isMember && options.isOn("shallow") ? own : name.slice(folder.length)),
    path: `${folder}${isMember && options.isOn("shallow") ? "" : above}${own}${isMember ? key : ""}${suffixOf(action)}`,
  }));
}
