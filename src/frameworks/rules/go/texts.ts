import { memberOf } from "../../picks.ts";
import { firstArgument, joined, printf, type TextRule } from "../../text.ts";
import { AMQP, AWS, SQLX } from "./packages.ts";

export const goTexts: TextRule[] = [
  { call: "Sprintf", from: "fmt", text: printf },
  {
    call: "Join JoinPath",
    from: ["path", "net/url"],
    on: /^(path\.Join|net\/url\.JoinPath)$/,
    text: ({ args }, read) => joined(args.map(read), "/"),
  },
  { call: "string String ToString TrimSpace", from: ["string", "strings", ...AWS], text: firstArgument },
  { call: "In Named", from: SQLX, text: firstArgument },
  // The package's function takes the kind of placeholder before the query, and the method doesn't.
  { call: "Rebind", from: SQLX, text: ({ args }, read) => read(args.at(-1)) },
  { call: "BindNamed", from: SQLX, text: ({ args }, read) => read(args.at(-2)) },
  // These give the address, or the name, of the queue or topic that they are asked for.
  { call: "QueueDeclare QueueDeclarePassive", from: AMQP, text: firstArgument },
  {
    call: "GetQueueUrl GetQueueUrlWithContext CreateQueue CreateTopic",
    from: AWS,
    // The input follows the context where there is one, and options may follow it.
    text: ({ name, args }, read) =>
      read(memberOf(args[1] ?? args[0] ?? [], name === "CreateTopic" ? "Name" : "QueueName")),
  },
];
