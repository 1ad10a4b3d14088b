import type { Site, TracedValues } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { binds, listens, publishes, routingOf } from "../../emit/messages.ts";
import { arg, chainOf, option, originsOf, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { HOLE, isWhole, type Text, type Textual } from "../../text.ts";
import { annotationsOf, buildOf, sitesIn } from "../shared/annotations.ts";
import { perProgram } from "../shared/memos.ts";
import { beanNamed, orOnlyBean } from "./beans.ts";
import { attribute, configured, isFunction, isString, listed, listenerOf, listeners, nested } from "./picks.ts";
import { settingText, withPlaceholders } from "./properties.ts";

const CLIENT = "com.rabbitmq.client";
const AMQP = "org.springframework.amqp";

/** `getQueue` gives back the name that a queue was declared with. One that the broker names has none here. */
const declaredQueue: Pick = (site) =>
  arg(0)(site).flatMap((each) => {
    const declaration = originsOf([each])
      .flatMap(chainOf)
      .find(({ name }) => /^queueDeclare(Passive)?$/.test(name));
    return declaration ? arg(0)(declaration) : each;
  });

export const amqpClient: Framework = {
  id: "amqp-client",
  label: "RabbitMQ",
  docs: "https://www.rabbitmq.com/client-libraries/java-api-guide",
  uses: [CLIENT],
  rules: [
    { id: "connection", call: "newConnection", from: CLIENT, emit: store("RabbitMQ") },
    {
      id: "publish",
      call: "basicPublish",
      from: CLIENT,
      emit: publishes("RabbitMQ", { channel: ({ args }) => routingOf(args[0], args[1]) }),
    },
    {
      id: "listen",
      call: "basicConsume basicGet",
      from: CLIENT,
      emit: listens("RabbitMQ", {
        channel: declaredQueue,
        handler: ({ args }) => args.flatMap((each) => listenerOf(each, "handleDelivery")).slice(0, 1),
      }),
    },
    {
      id: "bind",
      call: "queueBind",
      from: CLIENT,
      emit: binds({ queue: declaredQueue, exchange: arg(1), key: arg(2) }),
    },
  ],
};

const templateSetters = perProgram((program) =>
  sitesIn(program, "java", "setExchange setRoutingKey", AMQP).filter(({ paths }) =>
    paths.some((path) => /RabbitTemplate\(\)\.\w+$/.test(path)),
  ),
);

/** What a template is set to, in code or else in the settings. A setter that cannot be placed leaves it unknown. */
function templateDefault({ receiver, file }: Site, setter: string, setting: string): Text[] {
  const made = (template: TracedValues): object[] => originsOf(orOnlyBean(template, file)).map(({ key }) => key);
  const setters = templateSetters(file.program).filter(
    (each) => each.name === setter && buildOf(each.file) === buildOf(file),
  );
  const own = setters.filter((each) => made(each.receiver).some((key) => made(receiver).includes(key)));
  if (own.length > 0) return textsOf(own.flatMap(arg(0)));
  const isUnsure = setters.some((each) => made(each.receiver).length === 0 || made(receiver).length === 0);
  return isUnsure ? textsOf(HOLE) : settingText(file, `spring.rabbitmq.template.${setting}`);
}

/** The exchange and the key come before the message, and the template's settings supply those that are left out. */
const destination: Pick<Textual> = (site) => {
  const isExtra = (term: TracedValues): boolean =>
    isFunction(term) ||
    term.some(({ paths }) => /(CorrelationData|PostProcessor|TypeReference)\(\)$/.test(paths[0] ?? ""));
  const given = site.args.filter((each) => !isExtra(each)).slice(0, -1);
  if (given.length > 1) return routingOf(given[0], given[1]);
  const key = given[0] ?? templateDefault(site, "setRoutingKey", "routing-key");
  return routingOf(templateDefault(site, "setExchange", "exchange"), key.length > 0 ? key : HOLE);
};

/** The name of a queue or exchange that is made in place, or is handed to a `@Bean` method by its type and name. */
function beanName(term: TracedValues | undefined, { owner }: Site): Text[] {
  const texts = textsOf(term);
  if (texts.every(isWhole) || isString(term)) return texts;
  const isLike = (type: TracedValues): boolean =>
    type.some(({ paths }) => term?.some((each) => each.paths[0] === paths[0]));
  const beans = (owner?.parent?.members ?? []).filter(
    (each) => annotationsOf(each, "Bean", "org.springframework.context").length > 0 && isLike(each.type),
  );
  const [parameter, ...others] = owner?.parameters.filter(({ type }) => isLike(type)) ?? [];
  if (!parameter || others.length > 0) return texts;
  const [qualifier] = annotationsOf(parameter, "Qualifier", "org.springframework.beans").flatMap((site) =>
    textsOf(attribute()(site)),
  );
  const meant = beans.length === 1 ? beans : beans.filter(({ name }) => name === (qualifier?.value ?? parameter.name));
  return meant.length === 1 ? textsOf(meant[0]?.returned) : texts;
}

const step =
  (name: string): Pick<Text[]> =>
  (site) =>
    beanName(chainOf(site).find((each) => each.name === name)?.args[0], site);

/** `to` ends the chain for a fanout exchange, and otherwise `with` does. */
const endsBinding = (site: Site): boolean =>
  site.name === "with" ||
  !site.owner?.sites.some((other) => other.name === "with" && chainOf(other).some(({ key }) => key === site.key));

const builtBinding: Emit<Site> = (site, program) =>
  binds({ queue: step("bind"), exchange: step("to"), key: step("with") })(site, program).filter(
    ({ is }) => is === "forward",
  );

const namesIn = (site: Site, name: string): Text[] => nested(site, name).flatMap(configured(attribute("name")));

const queueOf = (binding: Site): Text[] => (binding.args.length > 0 ? [] : namesIn(binding, "value"));

const annotatedBindings: Emit<Site> = (listener, program) =>
  nested(listener, "bindings")
    .flatMap((binding) =>
      binds({ queue: queueOf, exchange: (site) => namesIn(site, "exchange"), key: configured(option("key")) })(
        binding,
        program,
      ),
    )
    .map((each) => (each.is === "message" ? { ...each, by: listener.decorates ?? listener } : each));

/** `#{jobs.name}` is the name of the queue that the bean `jobs` is. */
function queueNamed(text: Text, { file }: Site): Text[] {
  const [, bean] = /^#\{@?(\w+)(\.name)?\}$/.exec(text.value) ?? [];
  const made = bean ? textsOf(beanNamed(bean, file)) : [];
  return made.length > 0 ? made : [withPlaceholders(text, file)];
}

const queues: Pick<Text[]> = (site) => [
  ...listed(option("queues"))(site).flatMap((text) => queueNamed(text, site)),
  ...namesIn(site, "queuesToDeclare"),
  ...nested(site, "bindings").flatMap(queueOf),
];

export const springAmqp: Framework = {
  id: "spring-amqp",
  label: "Spring AMQP",
  docs: "https://docs.spring.io/spring-amqp/reference/amqp/receiving-messages/async-annotation-driven.html",
  uses: [AMQP],
  rules: [
    {
      id: "publish",
      version: 2,
      call: "send convertAndSend sendAndReceive convertSendAndReceive convertSendAndReceiveAsType",
      from: AMQP,
      on: /(Rabbit|Amqp)(Template|Operations)\(\)\.\w+$/,
      emit: publishes("RabbitMQ", { channel: destination }),
    },
    {
      id: "listen",
      call: "RabbitListener",
      from: AMQP,
      emit: listens("RabbitMQ", { channel: queues, handler: listeners("RabbitHandler", AMQP) }),
    },
    {
      id: "listen",
      call: "receive receiveAndConvert setQueueNames",
      from: AMQP,
      on: /((Rabbit|Amqp)(Template|Operations)|ListenerContainer)\(\)\.\w+$/,
      where: ({ args }) => isString(args[0]),
      emit: listens("RabbitMQ", { channel: ({ args }) => args.filter(isString).flatMap((each) => textsOf(each)) }),
    },
    { id: "bind", call: "RabbitListener", from: AMQP, emit: annotatedBindings },
    { id: "bind", call: "to with", from: `${AMQP}.core.BindingBuilder`, where: endsBinding, emit: builtBinding },
  ],
};
