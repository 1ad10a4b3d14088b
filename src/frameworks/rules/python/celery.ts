import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { publishes } from "../../emit/messages.ts";
import { arg, codeOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type CallMatch, type Emit, type Framework, isFrom, matches, namesOf } from "../../rule.ts";
import type { Sighting } from "../../sightings.ts";
import { plain, type Text } from "../../text.ts";
import { moduleNameOf, PYTHON_FILE, placeOf } from "./picks.ts";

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
    taskNames(code, program).flatMap((name): Sighting[] => [
      { is: "role", role: "entry", target: code, label: name.value },
      { is: "message", direction: "listens", broker, name, by: code },
    ]),
  );

const SIGNATURES = namesOf("s si signature");
const SENDS = new Set([...namesOf("delay apply_async delay_on_commit apply_async_on_commit"), ...SIGNATURES]);

/** A task is the project's own function, so its calls are known by that function's decorator, and by no path. */
function sentFrom(file: SourceFile, program: LinkedProgram): Sighting[] {
  return program.sitesNamed(file, SENDS).flatMap((site) => {
    // A signature is sent by a later call, or by the chain or group that it is given to.
    if (SIGNATURES.includes(site.name) && !isFrom(site.argumentOf?.paths ?? [], from)) return [];
    const tasks = codeOf([
      ...site.receiver,
      ...originsOf(site.receiver)
        .filter(({ name }) => SIGNATURES.includes(name))
        .flatMap(({ receiver }) => receiver),
    ]);
    return tasks
      .flatMap((code) => taskNames(code, program))
      .map((name): Sighting => ({ is: "message", direction: "publishes", broker, name, by: site, at: placeOf(site) }));
  });
}

const connection: Emit<Site> = (site) =>
  textsOf(site.option("broker")).flatMap(({ value, fallbacks }): Sighting | [] => {
    const product = /^rediss?:/.test(value) ? "Redis" : /^(py)?amqps?:/.test(value) && "RabbitMQ";
    return product ? { is: "store", product, by: site, fallbacks } : [];
  });

export const celery: Framework = {
  id: "celery",
  label: "Celery",
  docs: "https://docs.celeryq.dev/en/stable/userguide/calling.html",
  uses: [from],
  rules: [
    { id: "task", ...TASK, emit: task },
    { id: "publish", file: PYTHON_FILE, emit: sentFrom },
    { id: "publish", call: "send_task signature", from, emit: publishes(broker, { channel: arg(0, "name") }) },
    { id: "connection", call: "Celery", from, emit: connection },
  ],
};
