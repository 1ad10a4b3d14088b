import { client } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, option } from "../../picks.ts";
import type { Framework, Rule } from "../../rule.ts";
import { callsBeside } from "./picks.ts";

/** `holder` is what the methods are called on: the package or a client, and not a response or its headers. */
function requestsOn(from: string | string[], holder: string): Rule[] {
  const on = new RegExp(`(${holder})(\\(\\))?(\\.__a?enter__\\(\\))?\\.\\w+$`);
  const shared = { id: "request", from, on, inTests: true };
  return [
    {
      ...shared,
      call: "get post put patch delete head options",
      emit: request({ method: calledName, url: arg(0, "url", "path") }),
    },
    {
      ...shared,
      call: "request stream Request build_request",
      // These two only build a request, as a test does for a made-up response.
      where: (site) => !/^(Request|build_request)$/.test(site.name) || callsBeside(site, "send").length > 0,
      emit: request({ method: arg(0, "method"), url: arg(1, "url") }),
    },
  ];
}

const based = (call: string, from: string): Rule => ({
  id: "client",
  call,
  from,
  inTests: true,
  emit: client({ base: option("base_url") }),
});

const TEST_CLIENTS = ["fastapi.testclient", "starlette.testclient", "flask", "django.test", "rest_framework.test"];

export const httpClients: Framework[] = [
  {
    id: "requests",
    label: "Requests",
    docs: "https://requests.readthedocs.io/en/latest/api/",
    uses: ["requests"],
    rules: requestsOn("requests", "^requests(\\.api)?|\\.[Ss]ession"),
  },
  {
    id: "httpx",
    label: "HTTPX",
    docs: "https://www.python-httpx.org/api/",
    uses: ["httpx"],
    rules: [based("Client AsyncClient", "httpx"), ...requestsOn("httpx", "^httpx|Client")],
  },
  {
    id: "aiohttp",
    label: "aiohttp",
    docs: "https://docs.aiohttp.org/en/stable/client_quickstart.html",
    uses: ["aiohttp"],
    rules: [
      {
        id: "client",
        call: "ClientSession",
        from: "aiohttp",
        inTests: true,
        emit: client({ base: arg(0, "base_url") }),
      },
      ...requestsOn("aiohttp", "^aiohttp|\\.ClientSession"),
    ],
  },
  {
    id: "python-test-client",
    label: "Test client",
    docs: "https://flask.palletsprojects.com/en/stable/testing/",
    uses: ["fastapi", "starlette", "flask", "django", "rest_framework"],
    rules: requestsOn(TEST_CLIENTS, "Client|\\.test_client|TestCase\\.client"),
  },
];
