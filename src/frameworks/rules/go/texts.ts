import { arg, memberOf } from "../../picks.ts";
import { firstArgument, joined, printf, type TextRule } from "../../text.ts";
import { AMQP, AWS } from "./packages.ts";

export const goTexts: TextRule[] = [
  { call: "Sprintf", from: "fmt", text: printf },
  {
    call: "Join JoinPath",
    from: ["path", "net/url"],
    on: /^(path\.Join|net\/url\.JoinPath)$/,
    text: ({ args }, read) => joined(args.map(read), "/"),
  },
  { call: "string String TrimSpace", from: ["string", "strings", ...AWS], text: firstArgument },
  { call: "Rebind In Named", from: "github.com/jmoiron/sqlx", text: firstArgument },
  // These give the address, or the name, of the queue or topic that they are asked for.
  { call: "QueueDeclare QueueDeclarePassive", from: AMQP, text: firstArgument },
  {
    call: "GetQueueUrl GetQueueUrlWithContext CreateQueue CreateTopic",
    from: AWS,
    text: (site, read) => read(memberOf(arg(-1)(site), site.name === "CreateTopic" ? "Name" : "QueueName")),
  },
];
