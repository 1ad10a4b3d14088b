import { unique } from "../../model/collections.ts";
import { groundedIn } from "../../model/grounding.ts";
import type { TraceSpan } from "../readers/traces.ts";
import { addChannel } from "./channels.ts";
import type { Drafts } from "./drafts.ts";
import { addEndpoint, type Endpoint } from "./endpoints.ts";
import { serviceId } from "./homes.ts";
import { routeFinder } from "./operations.ts";
import { fullPath } from "./paths.ts";
import type { Tables } from "./table-names.ts";

const BROKERS = new Map([
  ["kafka", "Kafka"],
  ["rabbitmq", "RabbitMQ"],
  ["aws_sqs", "SQS"],
  ["aws.sns", "SNS"],
  ["aws_sns", "SNS"],
  ["redis", "Redis"],
  ["bullmq", "BullMQ"],
  ["celery", "Celery"],
]);

/** Adds what traces saw happen. A traced service is the one of that name, or the only one with all its routes. */
export function addObservations(spans: TraceSpan[], routes: Endpoint[], tables: Tables, drafts: Drafts): Endpoint[] {
  const find = routeFinder(routes);
  const grounding = groundedIn("runtime", "opentelemetry/span@v1");
  const servedBy = ({ route }: TraceSpan): Endpoint[] => (route ? find(route.method, fullPath([route.path])) : []);
  const homes = new Map(
    unique(spans.map(({ service }) => service)).map((name) => {
      const served = spans.filter((span) => span.service === name && span.kind === "server" && span.route);
      const fitting = unique(served.flatMap(servedBy).map(({ home }) => home)).filter((home) =>
        served.every((span) => servedBy(span).some((route) => route.home === home)),
      );
      return [name, drafts.homes.named(name) ?? (fitting.length === 1 ? fitting[0] : undefined)];
    }),
  );
  const homeOf = (name: string): Endpoint["home"] => homes.get(name) ?? { id: serviceId(name), name };

  return spans.flatMap((span) => {
    const { kind, route, channel, table, caller, at } = span;
    const home = homeOf(span.service);
    const aliases = span.service === home.name ? undefined : [span.service];
    drafts.entity({ id: home.id, kind: "service", name: home.name, aliases, seenAt: [at], grounding, mention: true });
    if (channel && (kind === "producer" || kind === "consumer")) {
      const id = addChannel(drafts, BROKERS.get(channel.system) ?? channel.system, channel.name, at, grounding);
      drafts.between(kind === "producer" ? "publishes" : "listens", home.id, id, at, grounding);
    }
    if (table) {
      const id = tables.add(table.name, drafts.homes.named(home.name), at, grounding);
      drafts.between(
        /^(select|find|aggregate|count|distinct|get)/i.test(table.operation) ? "reads" : "writes",
        home.id,
        id,
        at,
        grounding,
      );
    }
    if (!route || kind !== "server") return [];
    const known = servedBy(span).find((each) => each.home.id === home.id);
    const isMissed = !known && routes.some((each) => each.home.id === home.id);
    const dispute = isMissed
      ? `A trace shows it being served, but no route in the code of ${home.name} was found for it.`
      : undefined;
    const path = fullPath([route.path], true);
    const endpoint = addEndpoint(
      drafts,
      { home, method: known?.method ?? route.method, path, grounding },
      { seenAt: [at], dispute, mention: true },
      known,
    );
    if (caller) drafts.between("consumes", homeOf(caller).id, endpoint.id, at, grounding);
    return endpoint;
  });
}
