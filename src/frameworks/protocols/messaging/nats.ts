import type { Site, TracedValues } from "../../../model/linked.ts";
import { store } from "../../emit/data.ts";
import { listens, publishes, subjectPattern } from "../../emit/messages.ts";
import { handlersOf } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

/** NATS's own clients have one shape in every language. */
const PACKAGES: Record<string, string[]> = {
  javascript: ["nats", "nats.ws", "@nats-io"],
  python: ["nats"],
  go: ["github.com/nats-io/nats.go", "github.com/nats-io/stan.go"],
  java: ["io.nats.client"],
  csharp: ["NATS.Client", "NATS.Net"],
  rust: ["async_nats", "nats"],
  ruby: ["NATS"],
};

const isContext = (term: TracedValues): boolean =>
  term.some(({ paths }) => paths.some((path) => path.startsWith("context")));

/** JetStream's newer calls in Go take a context first. */
function subjectOf(site: Site): TracedValues {
  const [first = [], second = []] = site.args;
  const named = [...site.option("subject"), ...site.option("Subject")];
  return named.length > 0 ? named : isContext(first) ? second : first;
}

const callbacksOf = (site: Site): TracedValues =>
  [...site.args.slice(1).flat(), ...site.option("cb")]
    .flatMap((each) => (each.entries ? each.member("callback") : each))
    .filter(({ code }) => code);

export function natsIn(family: string): Framework[] {
  const from = PACKAGES[family];
  if (!from) return [];
  const listener = listens("NATS", {
    channel: subjectOf,
    handler: (site) => handlersOf(callbacksOf(site)),
    pattern: subjectPattern,
  });
  return [
    {
      id: "nats",
      label: "NATS",
      docs: "https://docs.nats.io/using-nats/developer",
      uses: family === "ruby" ? ["nats"] : from,
      rules: [
        {
          id: "connection",
          call: "connect Connect NatsConnection NatsClient CreateConnection",
          from,
          emit: store("NATS"),
        },
        {
          id: "publish",
          call: "publish Publish PublishAsync publishAsync request Request RequestAsync RequestWithContext",
          from,
          where: ({ args }) => args.length > 0,
          emit: publishes("NATS", { channel: subjectOf }),
        },
        {
          id: "listen",
          call: "subscribe Subscribe SubscribeAsync SubscribeSync QueueSubscribe QueueSubscribeSync ChanSubscribe ChanQueueSubscribe PullSubscribe pull_subscribe queue_subscribe",
          from,
          emit: listener,
        },
      ],
    },
  ];
}
