import type { Site } from "../../../model/linked.ts";
import { arg } from "../../picks.ts";
import {
  defaultAt,
  doubted,
  edited,
  firstArgument,
  formatted,
  joined,
  saysSomething,
  type TextRule,
} from "../../text.ts";

/** A string's own methods have no package before them, unless the string came from the environment. */
const STRINGS = ["", "os", "str"];

const format: TextRule["text"] = (site, read) =>
  formatted(read(site.receiver), /\{[^{}]*\}/g, (written, at) => {
    const name = written.slice(1, -1).replace(/[!:].*/, "");
    return read(/^\d*$/.test(name) ? site.args[name ? Number(name) : at] : site.option(name));
  });

const withoutSlashes: TextRule["text"] = ({ name, receiver }, read) =>
  read(receiver).map((text) =>
    edited(text, (value) => value.replace(name === "lstrip" ? /^\/+/ : name === "rstrip" ? /\/+$/ : /^\/+|\/+$/g, "")),
  );

const stripsSlashes = ({ args }: Site): boolean => args[0]?.[0]?.literal === "/";

/** The call gives the address of what it names. */
const named =
  (position: number, ...keywords: string[]): TextRule["text"] =>
  (site, read) =>
    read(arg(position, ...keywords)(site));

export const pythonTexts: TextRule[] = [
  { call: "get getenv", from: ["os.environ", "os.getenv"], text: defaultAt(1, "default") },
  {
    call: "config str Env() Field",
    from: ["decouple", "environ", "environs", "pydantic"],
    text: (site, read) =>
      read(site.name === "Field" ? arg(0, "default")(site) : site.option("default"))
        .filter(saysSomething)
        .map((text) => doubted(text, "default-value")),
  },
  { call: "format", from: [...STRINGS, "psycopg", "psycopg2"], text: format },
  { call: "strip lstrip rstrip", from: STRINGS, where: stripsSlashes, text: withoutSlashes },
  { call: "strip encode", from: STRINGS, text: (site, read) => read(site.receiver) },
  {
    call: "join",
    from: "",
    where: ({ args }) => args[0]?.length === 1 && (args[0][0]?.items?.length ?? 0) > 1,
    text: ({ receiver, args }, read) => joined((args[0]?.[0]?.items ?? []).map(read), read(receiver)[0]?.value),
  },
  {
    call: "urljoin",
    from: "urllib.parse",
    text: ({ args: [base, path] }, read) =>
      read(path).flatMap((text) => {
        if (/^https?:/.test(text.value)) return text;
        const dropped = text.value.startsWith("/") ? /(?<=^[^/]*\/\/[^/]*)\/.*$/ : /(?<!\/)\/(?!\/)[^/]*$/;
        const kept = read(base).map((each) => edited(each, (value) => value.replace(dropped, "")));
        return joined([kept, [edited(text, (value) => value.replace(/^\//, ""))]], "/");
      }),
  },
  {
    call: "str dedent URL SQL gettext_lazy",
    from: ["str", "textwrap", "httpx", "psycopg", "psycopg2", "django.utils.translation"],
    text: firstArgument,
  },
  { call: "Identifier", from: ["psycopg", "psycopg2"], text: ({ args }, read) => joined(args.map(read), ".") },
  { call: "queue_declare", from: "pika", text: named(0, "queue") },
  {
    call: "get_queue_url get_queue_by_name create_queue create_topic Queue Topic",
    from: ["boto3", "aioboto3"],
    text: named(0, "QueueName", "Name", "url", "arn"),
  },
];
