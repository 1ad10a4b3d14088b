import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Node } from "../../detections.ts";
import { client } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, codeOf, either, nodesOf, option, originsOf, type Pick } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import type { Text } from "../../text.ts";
import { lineageOf } from "../shared/annotations.ts";

const from = [
  "System.Net.Http",
  "Microsoft.Extensions.DependencyInjection",
  "Microsoft.AspNetCore.Mvc.Testing",
  "WebApplicationFactory",
];
const onClient = /(\bHttpClient|\.(Create|GetTest|CreateDefault)Client)\(\)\.\w+$/;

const named = (site: Site): Node[] => {
  const name = stringOf(site.args[0]);
  return name === undefined ? [] : [`http client ${name}`];
};

/** A client is known by the call that made it, the name that a factory was asked for, or the class that it is handed to. */
function clientsOf(receiver: TracedValues, { owner }: Site): Node[] {
  const origins = originsOf(receiver);
  if (origins.length > 0)
    return [...origins.filter(({ name }) => name === "CreateClient").flatMap(named), ...nodesOf(receiver)];
  return owner?.parent ? lineageOf(owner.parent) : [];
}

const asked: Pick<Node[]> = (site) => clientsOf(site.receiver, site);

/** Inside `AddHttpClient`, the address is for the classes or the name that it registers. */
const configured: Pick<Node[]> = (site) => {
  const { within } = site;
  if (!within) return asked(site).slice(0, 1);
  const registration = [within, ...originsOf(within.receiver)].find(({ name }) => name === "AddHttpClient");
  return registration ? [...codeOf(registration.typeArguments.flat()), ...named(registration)] : [];
};

/** A bare `new(…)` can only make a `Uri` here. */
const addressIn = (term: TracedValues = []): Text[] =>
  textsOf(originsOf(term).find(({ name, args }) => name === "new" && args.length === 1)?.args[0] ?? term);

const messageOf = ({ args }: Site): Site | undefined =>
  originsOf(args[0] ?? []).find(({ name }) => name === "HttpRequestMessage");

const ofMessage =
  (pick: Pick): Pick =>
  (site) => {
    const message = messageOf(site);
    return message ? pick(message) : [];
  };

export const httpClient: Framework = {
  id: "httpclient",
  label: "HttpClient",
  docs: "https://learn.microsoft.com/dotnet/core/extensions/httpclient-factory",
  uses: from,
  callbacks: "AddHttpClient ConfigureHttpClient",
  rules: [
    {
      id: "client",
      call: "HttpClient",
      from,
      inTests: true,
      emit: client({ base: (site) => addressIn(site.option("BaseAddress")) }),
    },
    {
      id: "client",
      call: "BaseAddress",
      from,
      inTests: true,
      emit: (site) => configured(site).map((node) => ({ is: "client", node, base: addressIn(site.args[0]) })),
    },
    {
      id: "request",
      call: `GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync GetFromJsonAsync GetFromJsonAsAsyncEnumerable PostAsync
        PostAsJsonAsync PutAsync PutAsJsonAsync PatchAsync PatchAsJsonAsync DeleteAsync DeleteFromJsonAsync`,
      from,
      on: onClient,
      inTests: true,
      emit: request({ method: calledName, url: arg(0, "requestUri"), on: asked }),
    },
    {
      id: "request",
      call: "Send SendAsync",
      from,
      on: onClient,
      inTests: true,
      emit: request({
        method: ofMessage(either(option("Method"), arg(0, "method"))),
        url: ofMessage(either(option("RequestUri"), arg(1, "requestUri"))),
        on: asked,
      }),
    },
  ],
};
