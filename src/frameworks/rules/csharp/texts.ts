import { firstArgument, formatted, joined, type TextRule } from "../../text.ts";

export const csharpTexts: TextRule[] = [
  {
    call: "Format",
    from: ["string", "String", "System.String"],
    text: ({ args: [format, ...rest] }, read) =>
      formatted(read(format), /\{\d+[^{}]*\}/g, (written) => read(rest[Number.parseInt(written.slice(1), 10)])),
  },
  { call: "Concat", from: ["string", "String", "System.String"], text: ({ args }, read) => joined(args.map(read)) },
  {
    call: "Uri",
    from: "System.Uri",
    where: ({ args }) => args.length === 1 || args[1]?.some(({ paths }) => paths[0]?.includes("UriKind")) === true,
    text: firstArgument,
  },
  { call: "Uri", from: "System.Uri", text: ({ args }, read) => joined(args.map(read), "/") },
  { call: "AddQueryString", from: "Microsoft.AspNetCore.WebUtilities", text: firstArgument },
  { call: "Literal Pattern RedisChannel", from: "StackExchange.Redis.RedisChannel", text: firstArgument },
  { call: "CommandDefinition", from: "Dapper", text: firstArgument },
];
