import { request } from "../../emit/http.ts";
import { setting } from "../../emit/settings.ts";
import { arg, property } from "../../picks.ts";
import type { Framework } from "../../rule.ts";

export const fetchApi: Framework = {
  id: "fetch",
  label: "fetch",
  docs: "https://fetch.spec.whatwg.org/",
  rules: [
    {
      id: "request",
      call: "fetch",
      from: ["fetch", "window.fetch", "globalThis.fetch"],
      inTests: true,
      emit: request({ url: arg(0), method: property(arg(1), "method"), defaultMethod: "GET", on: () => [] }),
    },
  ],
};

export const nodeEnvironment: Framework = {
  id: "node",
  label: "Node.js",
  docs: "https://nodejs.org/api/process.html#processenv",
  rules: [{ id: "env", call: "[]", from: ["process.env", "node:process.env"], emit: setting(arg(0)) }],
};
