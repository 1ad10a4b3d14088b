import { defaultAt, firstArgument, type TextRule } from "../../text.ts";

export const rustTexts: TextRule[] = [
  // A string's own methods have a path with nothing before the dot.
  { call: "to_string as_str into trim", from: "", text: (site, read) => read(site.receiver) },
  { call: "from", from: "String", text: firstArgument },
  { call: "unwrap_or", from: "std.env.var", text: defaultAt(0) },
];
