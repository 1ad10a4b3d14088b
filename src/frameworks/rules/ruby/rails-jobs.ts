import type { Fallback } from "../../../model/grounding.ts";
import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { originsOf } from "../../picks.ts";
import type { Emit, Rule } from "../../rule.ts";
import { eachCall, passedOn } from "../shared/conventions.ts";
import { savedNames } from "../shared/memos.ts";
import { classAround, classesWhere, inherits, isBare, isOwnCall, methodOn, RUBY_CODE } from "./syntax.ts";

// Jobs and mailers are called on their class, and the framework runs the method of an instance.

/** Passes a call on to a method of the class that it is made on, also after the call that gives it options. */
function onInstance(site: Site, options: string, isOfKind: (code: Code) => boolean, method: string): Detection[] {
  if (isOwnCall(site)) return [];
  const own = isBare(site) && site.owner?.traits.includes("static") ? classAround(site.file.program, site) : undefined;
  const [{ receiver } = site] = originsOf(site.receiver).filter(({ name }) => name === options);
  const classes = own ? [own] : receiver.flatMap(({ code }) => code ?? []);
  // A class method may be running for a subclass.
  const fallbacks: Fallback[] = own || receiver.length > 1 ? ["several-values"] : [];
  return classes.filter(isOfKind).flatMap((each) => passedOn(site, methodOn(each, method), fallbacks));
}

const isJob = (code: Code): boolean =>
  inherits(code, /^(ActiveJob\.Base|ApplicationJob)$/) ||
  code.outsideBases.some((base) => /^Sidekiq\.(Job|Worker|IterableJob)$/.test(base));

const job: Emit<Site> = (site) => onInstance(site, "set", isJob, "perform");

const isMailer = (code: Code): boolean => inherits(code, /^(ActionMailer\.Base|ApplicationMailer|Devise\.Mailer)$/);

const mailersOf = classesWhere("Rails mailers", isMailer);

const mailNames = savedNames("Rails mail names", (program) =>
  mailersOf(program)
    .flatMap((mailer) => [mailer, ...mailer.ancestors])
    .flatMap(({ members }) => members.flatMap(({ name, exported }) => (exported ? name : []))),
);

const mails: Emit<SourceFile> = (file, program) =>
  (mailNames(program).size > 0 ? program.sitesNamed(file, mailNames(program)) : []).flatMap((site) =>
    onInstance(site, "with", isMailer, site.name),
  );

const STARTS = "perform_later perform_now perform_async perform_in perform_at perform_inline perform_sync perform_bulk";

export const jobRules: Rule[] = [
  { id: "job", file: RUBY_CODE, inTests: true, emit: eachCall(STARTS, job) },
  { id: "mailer", file: RUBY_CODE, inTests: true, emit: mails },
];
