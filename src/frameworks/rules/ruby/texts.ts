import { defaultAt, firstArgument, plain, printf, type TextRule } from "../../text.ts";

export const rubyTexts: TextRule[] = [
  { call: "fetch", from: "ENV.fetch", text: defaultAt(1) },
  { call: "format sprintf", from: ["format", "sprintf"], text: printf },
  { call: "sql", from: "Arel.sql", text: firstArgument },
  {
    call: "sanitize_sql sanitize_sql_array",
    from: "ActiveRecord.Base",
    text: ({ args: [given = []] }, read) => read(given.flatMap((each) => each.items?.[0] ?? each)),
  },
  {
    call: "table_name_prefix table_name_suffix",
    from: ["ActiveRecord.Base", "table_name_prefix", "table_name_suffix"],
    text: () => [plain("", "default-value")],
  },
  // A string has no path of its own.
  {
    call: "squish strip chomp to_s to_sym strip_heredoc",
    from: "",
    on: /^\./,
    text: (site, read) => read(site.receiver),
  },
];
