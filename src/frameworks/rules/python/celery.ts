import type { Fallback } from "../../../model/grounding.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Actor, type Detection, placeOf } from "../../detections.ts";
import { publishes } from "../../emit/messages.ts";
import { arg, chainOf, codeOf, memberOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type CallMatch, type Emit, type Framework, isFrom, matches, namesOf, type Rule } from "../../rule.ts";
import { plain, type Text } from "../../text.ts";
import { callsBeside, moduleNameOf, PYTHON_FILE } from "./picks.ts";

const [from, broker] = ["celery", "Celery"] as const;
const TASK: CallMatch = {
  call: "task shared_task periodic_task",
  from,
  where: ({ decorates }) => decorates !== undefined,
};

function taskNames(task: Code, program: LinkedProgram): Text[] {
  return task.decorators
    .filter((site) => matches(site, TASK))
    .flatMap((site) => {
      const given = textsOf(site.option("name"));
      return given.length > 0 ? given : plain(`${moduleNameOf(task.file, program)}.${task.name}`, "conventional-name");
    });
}

const task: Emit<Site> = ({ decorates }, program) =>
  (decorates ? [decorates] : []).flatMap((code) =>
    taskNames(code, program).flatMap((name): Detection[] => [
      { is: "role", role: "entry", target: code, label: name.value },
      { is: "message", direction: "listens", broker, name, by: code },
    ]),
  );

const SENDS = "delay apply_async delay_on_commit apply_async_on_commit";
const SIGNATURES = "s si signature map starmap chunks";
const CANVAS = "chain group chord";
const CALLS = new Set(namesOf(`${SENDS} ${SIGNATURES}`));

const isSignature = ({ name }: Site): boolean => namesOf(SIGNATURES).includes(name);

/** A task is the project's own function, so its calls are known by that function's decorator, and by no path. */
function tasksOf(site: Site, program: LinkedProgram): Text[] {
  if (matches(site, { call: "signature", from })) return textsOf(site.args[0]);
  return codeOf(site.receiver).flatMap((code) => taskNames(code, program));
}

const isGivenToCelery = ({ argumentOf }: Site): boolean => isFrom(argumentOf?.paths ?? [], from);

/**
 * Signatures are joined by `|` and gathered in lists, where they can't be followed. So one counts where its function
 * builds or sends a workflow, unless it is run on the spot.
 */
function isSent(signature: Site, program: LinkedProgram): boolean {
  const { owner, file, argumentOf } = signature;
  const isIt = ({ key }: Site): boolean => key === signature.key || key === argumentOf?.key;
  const isRunHere = (site: Site): boolean =>
    site.name === "apply"
      ? chainOf(site).some(isIt)
      : site.receiver.length === 0 && originsOf(site.callee).some(({ key }) => key === signature.key);
  const sendsWorkflow = (site: Site): boolean =>
    namesOf(CANVAS).includes(site.name)
      ? isFrom(site.paths, from)
      : tasksOf(site, program).length === 0 || site.optionNames.some((name) => name.startsWith("link"));
  return (
    !(owner ?? file).sites.some(isRunHere) &&
    (isGivenToCelery(signature) || callsBeside(signature, `${SENDS} ${CANVAS} add_periodic_task`).some(sendsWorkflow))
  );
}

const sends = (name: Text, by: Actor): Detection => ({ is: "message", direction: "publishes", broker, name, by });

function sentFrom(file: SourceFile, program: LinkedProgram): Detection[] {
  return program.sitesNamed(file, CALLS).flatMap((site) => {
    const calls = isSignature(site) ? [site] : [site, ...chainOf(site).filter(isSignature)];
    const names = calls.flatMap((each) => tasksOf(each, program));
    if (names.length === 0 || (isSignature(site) && !isSent(site, program))) return [];
    const fallbacks: Fallback[] = isSignature(site) && !isGivenToCelery(site) ? ["sent-nearby"] : [];
    return names.map((name) => ({ ...sends(name, site), at: placeOf(site), fallbacks }));
  });
}

type Reader = (value: TracedValues, by: Actor) => Detection[];

const connection: Reader = (url, by) =>
  textsOf(url).flatMap(({ value, fallbacks }): Detection | [] => {
    const product = /^(rediss?|sentinel):/.test(value) ? "Redis" : /^(py)?amqps?:/.test(value) && "RabbitMQ";
    return product ? { is: "store", product, by, fallbacks } : [];
  });

const schedule: Reader = (entries, by) =>
  entries
    .flatMap(({ entries = [] }) => entries.flatMap(([, entry]) => textsOf(memberOf(entry, "task"))))
    .map((name) => sends(name, by));

/** A setting stands in a config module, in Django's settings under the usual prefix, or in `conf.update`. */
const configured = (rule: Pick<Rule, "id" | "version">, setting: string, read: Reader): Rule[] => [
  {
    ...rule,
    symbol: ({ name, parent }) => !parent && [setting, `CELERY_${setting.toUpperCase()}`].includes(name),
    emit: (code) => read(code.file.exported(code.name), code),
  },
  { ...rule, call: "update", from, on: /\.conf\.update$/, emit: (site) => read(site.option(setting), site) },
];

const PUBLISH = { id: "publish", version: 2 };

export const celery: Framework = {
  id: "celery",
  label: "Celery",
  docs: "https://docs.celeryq.dev/en/stable/userguide/calling.html",
  uses: [from],
  rules: [
    { id: "task", ...TASK, emit: task },
    { ...PUBLISH, file: PYTHON_FILE, emit: sentFrom },
    { ...PUBLISH, call: "send_task", from, emit: publishes(broker, { channel: arg(0, "name") }) },
    ...configured(PUBLISH, "beat_schedule", schedule),
    { id: "connection", call: "Celery", from, emit: (site) => connection(site.option("broker"), site) },
    ...configured({ id: "connection" }, "broker_url", connection),
  ],
};
