import type { Code } from "../../../model/linked.ts";
import { baseNameOf } from "../../../model/paths.ts";
import type { Detection } from "../../detections.ts";
import { sql } from "../../emit/data.ts";
import { arg, memberOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { modelRules } from "./django-models.ts";
import { urlRules } from "./django-urls.ts";
import { databaseIn } from "./drivers.ts";
import { methodOf } from "./views.ts";

function databasesOf(setting: Code): Detection[] {
  const databases = setting.file
    .exported(setting.name)
    .flatMap(({ entries = [] }) => entries.flatMap(([, value]) => value));
  return textsOf(memberOf(databases, "ENGINE")).flatMap(({ value, fallbacks }): Detection | [] => {
    const product = databaseIn(value.slice(value.lastIndexOf(".") + 1));
    return product ? { is: "store", product, by: setting, fallbacks } : [];
  });
}

export const django: Framework = {
  id: "django",
  label: "Django",
  docs: "https://docs.djangoproject.com/en/stable/ref/urls/",
  uses: ["django", "rest_framework"],
  rules: [
    ...urlRules,
    ...modelRules,
    {
      id: "sql",
      call: "execute executemany raw",
      from: "django",
      on: /\.cursor\(\)|\.raw$/,
      emit: sql(arg(0, "sql", "raw_query")),
    },
    { id: "connection", symbol: ({ name }) => name === "DATABASES", emit: databasesOf },
    {
      id: "command",
      extends: "django.core.management",
      where: ({ name, file }) => name === "Command" && /(^|\/)management\/commands\/[^_/][^/]*$/.test(file.path),
      emit: (code) => [
        {
          is: "role",
          role: "entry",
          target: methodOf(code, "handle") ?? code,
          label: baseNameOf(code.file.path).replace(/\.py$/, ""),
        },
      ],
    },
  ],
};
