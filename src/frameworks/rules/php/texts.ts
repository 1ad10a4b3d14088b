import { defaultAt, firstArgument, HOLE, joined, plain, printf, type TextRule } from "../../text.ts";

export const phpTexts: TextRule[] = [
  { call: "env", from: "env", text: defaultAt(1, "default") },
  { call: "sprintf", from: "sprintf", text: printf },
  { call: "trim", from: "trim", where: ({ args }) => args.length === 1, text: firstArgument },
  { call: "raw", from: ["Illuminate\\Support\\Facades\\DB", "DB"], text: firstArgument },
  { call: "base_path", from: "base_path", text: (site, read) => joined([[plain(HOLE)], read(site.args[0])], "/") },
  {
    call: "app_path",
    from: "app_path",
    text: (site, read) => joined([[plain(`${HOLE}/app`)], read(site.args[0])], "/"),
  },
];
