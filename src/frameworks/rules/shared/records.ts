import { Limit } from "../../../model/limits.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf, type TableAccess } from "../../detections.ts";
import { accessesIfOnModel, accessesOfQuery } from "../../emit/handed.ts";
import { codeOf, originsOf } from "../../picks.ts";
import { callsAround } from "./conventions.ts";

// Libraries whose models query themselves: `User.where(…).first.posts.create(…)` reads users, and writes posts.

/** What a value holds of one model's table. */
export interface Rows {
  model: Code;
  /** A `query` has not run yet; the model's class is one too. */
  form: "query" | "record";
  /** The calls that only narrowed the query, and so read nothing if it ends in a write. */
  narrowedBy: Site[];
}

/** What a library's method does. With `gives`, its result is of the same table. */
export interface Verb {
  mode?: "reads" | "writes";
  gives?: Rows["form"];
  /** Where only one of the forms has it. */
  on?: Rows["form"];
}

export interface RecordLibrary {
  isModel(code: Code): boolean;
  verbOf(name: string, rows: Rows): Verb | undefined;
  /** What a call leads to that is no verb, as an association's is. `from` is what it is called on. */
  related(site: Site, from: Rows | undefined): Omit<Rows, "narrowedBy"> | undefined;
  /** Whether a call of this name also writes what it leads to. */
  writesRelated?(name: string): boolean;
  /** The calls that hand a query's records to their block, one at a time. */
  yielding?: RegExp;
  /** What a call with no receiver is made on. */
  implied?(site: Site): Omit<Rows, "narrowedBy"> | undefined;
}

/** Each verb by its name, from lists of names. */
export const verbTable = (...rows: [names: string, verb: Verb][]): Map<string, Verb> =>
  new Map(rows.flatMap(([names, verb]) => names.split(/\s+/).map((name): [string, Verb] => [name, verb])));

const DEPTH = new Limit(24, "calls in a row back to a query's model");
const STEPS = new Limit(200, "calls in all back to a query's model");

/** A method that a macro makes, such as a scope, acts where it is called. */
const isGenerated = (code: Code | undefined): boolean => code?.traits.includes("generated") ?? false;

export class Records {
  private readonly running = new Set<object>();
  private steps = 0;
  private readonly receivers = new WeakMap<Site, Rows[]>();

  constructor(private readonly library: RecordLibrary) {}

  private verbAt(site: Site, rows: Rows): Verb | undefined {
    const verb = this.library.verbOf(site.name, rows);
    return verb && (verb.on ?? rows.form) === rows.form ? verb : undefined;
  }

  private resultOf(site: Site): Rows[] {
    const receivers = this.receiverOf(site);
    return (receivers.length > 0 ? receivers : [undefined]).flatMap((from): Rows[] => {
      const related = this.library.related(site, from);
      if (related) return [{ ...related, narrowedBy: [] }];
      const form = from && this.verbAt(site, from)?.gives;
      return form ? [{ ...from, form, narrowedBy: form === "query" ? [...from.narrowedBy, site] : [] }] : [];
    });
  }

  private rowsOf(term: TracedValues): Rows[] {
    const all = term.flatMap((each): Rows[] => {
      const [model] = each.guessed ? [] : codeOf([each]);
      if (model && this.library.isModel(model))
        return [{ model, form: each.code ? "query" : "record", narrowedBy: [] }];
      // A project's own method may end in a call that says less than its name does.
      const calls = each.guessed || model ? [] : [...originsOf([each]), ...each.calls.slice(0, -1)];
      return calls.map((call) => this.resultOf(call)).find((rows) => rows.length > 0) ?? [];
    });
    return all.filter(
      (rows, at) => all.findIndex((other) => other.model === rows.model && other.form === rows.form) === at,
    );
  }

  private yieldedTo(site: Site): Rows[] {
    const blocks = site.receiver.flatMap(({ parameterOf, calls }) => (calls.length === 0 && parameterOf) || []);
    const giver = callsAround(site).find(({ block }) => block?.parameters.length === 1 && blocks.includes(block));
    return (giver && this.library.yielding?.test(giver.name) ? this.receiverOf(giver) : [])
      .filter(({ form }) => form === "query")
      .map(({ model }) => ({ model, form: "record", narrowedBy: [] }));
  }

  /** What a call is made on. */
  receiverOf(site: Site): Rows[] {
    const known = this.receivers.get(site);
    if (known) return known;
    if (this.running.size === 0) this.steps = 0;
    // A variable may be narrowed from itself.
    if (this.running.has(site.key) || DEPTH.isPassedBy(this.running.size) || STEPS.isPassedBy(this.steps++)) return [];
    this.running.add(site.key);
    const implied = site.receiver.length === 0 ? this.library.implied?.(site) : undefined;
    const found = implied ? [{ ...implied, narrowedBy: [] }] : [...this.rowsOf(site.receiver), ...this.yieldedTo(site)];
    this.running.delete(site.key);
    this.receivers.set(site, found);
    return found;
  }

  /** What one call does to the rows that it is made on. A method of the project's own answers for itself. */
  private effectsOf(site: Site): { site: Site; rows: Rows; mode: TableAccess["mode"] }[] {
    return this.receiverOf(site).flatMap((from) => {
      const made = this.library.writesRelated?.(site.name) ? this.library.related(site, from) : undefined;
      const rows = made ? { ...made, narrowedBy: [] } : from;
      const mode = made ? "writes" : this.verbAt(site, rows)?.mode;
      const isOwn = site.callee.some(({ code }) => code?.kind === "method" && !isGenerated(code));
      const actsElsewhere = isGenerated(site.owner) && site.owner?.parent === rows.model;
      return mode && !isOwn && !actsElsewhere ? [{ site, rows, mode }] : [];
    });
  }

  /** What the calls of one file do to tables. */
  accesses(sites: Site[], mode: TableAccess["mode"]): Detection[] {
    const writes = sites.flatMap((site) => this.effectsOf(site)).filter((effect) => effect.mode === "writes");
    const unrun = new Set(writes.flatMap(({ rows }) => rows.narrowedBy.map(({ key }) => key)));
    const modelsAt = (site: Site): number => new Set(this.receiverOf(site).map(({ model }) => model)).size;
    const read = (site: Site): Detection[] =>
      this.effectsOf(site)
        .filter((effect) => effect.mode === mode)
        .map(({ rows }) => ({
          is: "access",
          mode,
          table: { models: [rows.model] },
          by: site,
          fallbacks: modelsAt(site) > 1 ? ["several-values"] : [],
        }));
    const followed = (site: Site): Detection[] => {
      if (modelsAt(site) === 1) return read(site);
      if (modelsAt(site) > 1) return accessesOfQuery(site, { read });
      return site.callee.some(({ code, guessed }) => code && !guessed) ? [] : accessesIfOnModel(site, { read, mode });
    };
    return sites
      .filter(({ key }) => !unrun.has(key))
      .flatMap((site) => followed(site).map((each) => ({ at: placeOf(site), ...each })));
  }
}
