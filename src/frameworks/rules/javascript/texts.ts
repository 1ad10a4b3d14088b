import { doubted, edited, firstArgument, HOLE, isWhole, joined, plain, type TextRule } from "../../text.ts";

/** A pattern mostly takes a slash off, or fills a parameter in, and either way the path keeps its shape. */
const replaced: TextRule["text"] = ({ receiver, args: [from = [], to] }, read) => {
  const [old] = read(from).filter(isWhole);
  const [piece = plain(HOLE)] = read(to);
  return read(receiver).map((text) =>
    old ? edited(text, (value) => value.replaceAll(old.value, () => piece.value)) : doubted(text, "partial-text"),
  );
};

export const javascriptTexts: TextRule[] = [
  {
    call: "URL",
    from: ["URL", "node:url.URL"],
    text({ args: [path, base] }, read) {
      const paths = read(path);
      if (base?.some((each) => each.paths.includes("import.meta.url"))) return [];
      if (!base || paths.some(({ value }) => /^[a-z]+:\/\//.test(value))) return paths;
      // A path that starts with a slash keeps only the base's origin.
      const origins = read(base).map((text) => ({ ...text, value: /^[a-z]+:\/\/[^/]*/.exec(text.value)?.[0] ?? HOLE }));
      return joined([paths.every(({ value }) => value.startsWith("/")) ? origins : [plain(`${HOLE}/`)], paths]);
    },
  },
  { call: "toString", from: ["URL", "node:url.URL"], text: (site, read) => read(site.receiver) },
  { call: "replace replaceAll", from: ["", "URL", "String", "process.env", "import.meta.env"], text: replaced },
  { call: "trim toString", from: "", text: (site, read) => read(site.receiver) },
  { call: "String encodeURI", from: ["String", "encodeURI"], text: firstArgument },
];
