import type { Code, Site } from "../../../model/linked.ts";
import { type Detection, type Node, placeOf } from "../../detections.ts";
import { client, methodIn } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, chainOf, either, nodesOf, option, type Pick } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { edited, HOLE, joined, plain, type Text, type Textual } from "../../text.ts";
import { annotationsOf, lineageOf, methodsWithOverridden, nearest } from "../shared/annotations.ts";
import { orOnlyBean } from "./beans.ts";
import { callsOnBuilder } from "./builders.ts";
import { attribute, configured, isString, joinedAddress } from "./picks.ts";
import { mappingsOf } from "./spring-web.ts";

const TEMPLATES = [
  "org.springframework.web.client",
  "org.springframework.boot",
  "org.springframework.security.oauth2.client",
];
const FLUENT = ["org.springframework.web", "org.springframework.test.web"];
const isTemplate = /RestTemplate|RestOperations/;

/** The method that a fluent request was started with. */
const startedWith: Pick<Textual> = (site) => {
  const start = chainOf(site).find(({ name }) => name === "method" || methodIn(name));
  return start?.name === "method" ? start.args[0] : (start?.name ?? HOLE);
};

/** An address, or what a function that builds one gives. */
const address: Pick = ({ args: [given = []] }) => given.flatMap((each) => each.code?.returned ?? each);

/** The client that a request is made with, which may be a bean that is configured elsewhere. */
const sender: Pick<Node[]> = (site) => [
  ...nodesOf(site.receiver),
  ...nodesOf(orOnlyBean(chainOf(site).at(-1)?.receiver ?? [], site.file)),
];

export const springClients: Framework = {
  id: "spring-client",
  label: "Spring",
  docs: "https://docs.spring.io/spring-framework/reference/integration/rest-clients.html",
  uses: [...TEMPLATES, ...FLUENT],
  callbacks: "uri",
  rules: [
    { id: "client", call: "rootUri", from: TEMPLATES, inTests: true, emit: client({ base: arg(0) }) },
    {
      id: "client",
      call: "create baseUrl",
      from: FLUENT,
      on: /\.(WebClient|RestClient|WebTestClient)\b/,
      where: ({ name, args }) => name === "baseUrl" || isString(args[0]),
      inTests: true,
      emit: client({ base: arg(0) }),
    },
    {
      id: "request",
      call: "getForObject getForEntity postForObject postForEntity postForLocation put patchForObject delete headForHeaders optionsForAllow",
      from: TEMPLATES,
      on: /(RestTemplate|RestOperations|RestTemplateBuilder.*\.build)\(\)\.\w+$/,
      inTests: true,
      emit: request({ method: calledName, url: arg(0), on: sender }),
    },
    {
      id: "request",
      call: "exchange execute",
      from: TEMPLATES,
      on: isTemplate,
      where: ({ args }) => args.length > 2,
      inTests: true,
      emit: request({ method: arg(1), url: arg(0), on: sender }),
    },
    {
      id: "request",
      call: "get post put patch delete",
      from: [
        "org.springframework.http.RequestEntity",
        "org.springframework.test.web.servlet.request.MockMvcRequestBuilders",
      ],
      on: /(RequestEntity|Builders)\.\w+$/,
      inTests: true,
      emit: request({ method: calledName, url: arg(0), on: () => [] }),
    },
    {
      id: "request",
      call: "uri",
      from: FLUENT,
      on: /\.(WebClient|RestClient|WebTestClient)\b.*\.(get|post|put|patch|delete|head|options|method)\(\)\.uri$/,
      inTests: true,
      emit: request({ method: startedWith, url: address, on: sender }),
    },
  ],
};

const feignClients = (code: Code): Site[] => annotationsOf(code, "FeignClient", "org.springframework.cloud");

/** A Feign client asks its `url`, or else the service that it names. */
function feignBase(site: Site): Text[] {
  const urls = configured(option("url"))(site).filter(({ value }) => value !== "");
  const hosts = urls.length > 0 ? urls : configured(attribute("name"))(site);
  const bases = hosts.map((host) => edited(host, (value) => (/^\0|:\/\//.test(value) ? value : `http://${value}`)));
  const paths = configured(option("path"))(site);
  return joined(paths.length > 0 ? [bases, paths] : [bases], "/");
}

function declaredRequests(declared: Code): Detection[] {
  const [[feign], [shared]] = [feignClients(declared), nearest(lineageOf(declared), mappingsOf)];
  const isAbsolute = shared?.paths.some(({ value }) => value.includes("://"));
  const base = [...(isAbsolute ? [] : [feign ? feignBase(feign) : [plain(HOLE)]]), ...(shared ? [shared.paths] : [])];
  return methodsWithOverridden(declared).flatMap((group) =>
    nearest(group, mappingsOf).flatMap(({ site, methods: [method], paths }) =>
      joinedAddress([...base, paths]).map((url): Detection => {
        // A method that is inherited from a shared interface is this client's request all the same.
        const by = group[0].parent === declared ? group[0] : declared;
        return { is: "request", method: method ?? (feign && "GET"), url, by, at: placeOf(by === declared ? by : site) };
      }),
    ),
  );
}

const isHttpInterface = (code: Code): boolean =>
  code.members.some((method) => mappingsOf(method).some(({ site }) => site.name.endsWith("Exchange")));

export const declaredClients: Framework = {
  id: "http-interface",
  label: "Spring",
  docs: "https://docs.spring.io/spring-framework/reference/integration/rest-clients.html#rest-http-interface",
  uses: ["org.springframework.web.service"],
  rules: [
    { id: "request", symbol: (code) => code.kind === "interface" && isHttpInterface(code), emit: declaredRequests },
  ],
};

const requestLine = (site: Site): string[] => stringOf(attribute()(site))?.trim().split(/\s+/) ?? [];

export const feign: Framework = {
  id: "feign",
  label: "Feign",
  docs: "https://docs.spring.io/spring-cloud-openfeign/reference/spring-cloud-openfeign.html",
  uses: ["org.springframework.cloud", "feign"],
  rules: [
    {
      id: "request",
      symbol: (code) => code.kind === "interface" && feignClients(code).length > 0,
      emit: declaredRequests,
    },
    {
      id: "request",
      call: "RequestLine",
      from: "feign",
      emit: request({ method: (site) => requestLine(site)[0], url: (site) => HOLE + (requestLine(site)[1] ?? "") }),
    },
  ],
};

/** What a builder is told in its own chain, or else in other statements. */
function builtWith(site: Site, names: RegExp): Site[] {
  const own = chainOf(site).find(({ name }) => names.test(name));
  return own ? [own] : callsOnBuilder(site, names);
}

export const javaHttp: Framework = {
  id: "java-http",
  label: "Java",
  docs: "https://docs.oracle.com/en/java/javase/21/docs/api/java.net.http/java/net/http/HttpRequest.Builder.html",
  uses: ["java.net.http"],
  rules: [
    {
      id: "request",
      call: "build",
      from: "java.net.http.HttpRequest.newBuilder",
      inTests: true,
      emit: request({
        method: (site) =>
          builtWith(site, /^(GET|POST|PUT|DELETE|HEAD|method)$/).flatMap(({ name, args }) =>
            textsOf(name === "method" ? args[0] : name),
          ),
        defaultMethod: "GET",
        url: either(
          (each) => builtWith(each, /^uri$/).flatMap(arg(0)),
          (each) => builtWith(each, /^newBuilder$/).flatMap(arg(0)),
        ),
        on: () => [],
      }),
    },
  ],
};
