import { groupBy } from "../../../model/collections.ts";
import type { EdgeRule } from "../../../model/rules.ts";
import type { BindingContext, BindingSource, BoundUse, Offered } from "../../contract/binder.ts";
import { nearestTo } from "../nearest.ts";
import { programOffer } from "../offers.ts";
import { isSystemProgram } from "../system-names.ts";

export interface CalledProgram extends Pick<BoundUse, "to" | "rule"> {
  parameters?: string[];
}

/** A name that more programs than this share gets no edge. */
const MOST_RIVALS = 8;

/** What other files offer under a name. A test's stub does not make the real program ambiguous. */
export function offeredTo({ path, test }: BindingSource, context: BindingContext, name: string): CalledProgram[] {
  const all = [...groupBy(context.offered(name), ({ id }) => id).values()].map(([first]) => first as Offered);
  const own = all.filter(({ file }) => file === path);
  const seen = own.length > 0 ? own : all.filter((each) => test || !each.test);
  const rule: EdgeRule = seen.length > 1 ? "several-bindings" : "program-name";
  return nearestTo(path, seen, ({ file }) => file).map(({ id, file, detail }) => ({
    to: { id, file },
    rule,
    parameters: detail,
  }));
}

/** The programs that a name in capitals may mean, or else what it is. */
export function programsNamed(source: BindingSource, context: BindingContext, name: string): CalledProgram[] {
  const found = offeredTo(source, context, programOffer(name));
  if (found.length > MOST_RIVALS) return [{ to: { unresolved: name }, rule: "several-bindings" }];
  if (found.length > 0) return found;
  return isSystemProgram(name)
    ? [{ to: { outside: name }, rule: "standard-library" }]
    : [{ to: { unresolved: name, absent: true }, rule: "unknown-name" }];
}

export type CopiedFile = { source: BindingSource; guessed: boolean } | "system" | undefined;

/** Finds the file behind each import of a file, by its specifier and form. Of several that fit, the first is read. */
export function importedBy(context: BindingContext, path: string): (specifier: string, form: string) => CopiedFile {
  const { facts, resolutions = [] } = context.source(path) ?? {};
  const byRequest = new Map(
    facts?.imports.map(({ specifier, form }, at) => [`${form}\0${specifier}`, resolutions[at]]),
  );
  return (specifier, form) => {
    const resolution = byRequest.get(`${form}\0${specifier}`);
    if (resolution?.scope !== "project") return resolution?.scope === "external" ? "system" : undefined;
    const source = context.source(resolution.modules[0]?.path ?? "");
    return source && { source, guessed: resolution.rule === "guessed-path" };
  };
}
