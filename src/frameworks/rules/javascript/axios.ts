import type { LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, memberOf, nodesOf, originsOf, type Pick, receiver, type TextPick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { type Text, underBases } from "../../text.ts";
import { perProgram } from "../shared/memos.ts";
import { productCalls } from "../shared/searches.ts";
import { packagesAround } from "./projects.ts";
import { VERBS } from "./requests.ts";

const from = ["axios", "@nestjs/axios"];
const on =
  /^(axios(\.default)?(\.(create|AxiosInstance|Axios|AxiosStatic)\(\))?|@nestjs\/axios\.HttpService\(\)(\.axiosRef)?)(\.\w+)?$/;

/** Each `….defaults.baseURL = …` of the product. */
const assignedBases = perProgram((program) =>
  productCalls(program, "javascript", "baseURL").filter(({ paths }) => isFrom(paths, from)),
);

const baseIn = (config: TracedValues): TracedValues => memberOf(config, "baseURL");

/** The request's own, or the one that its client was assigned or made with. The package's default comes last. */
function baseOf(site: Site, client: TracedValues, program: LinkedProgram): TracedValues {
  const [made] = originsOf(client);
  const homeOf = ({ file }: Site): string | undefined => packagesAround(program, file.path)[0]?.folder;
  const assigned = (to: Site | undefined): TracedValues =>
    assignedBases(program)
      .filter((each) => originsOf(each.receiver)[0]?.key === to?.key && (to || homeOf(each) === homeOf(site)))
      .flatMap(arg(0));
  const isBody = site.args.length === 2 && /^(post|put|patch)/.test(site.name);
  const own = isBody
    ? []
    : baseIn(arg(-1)(site).filter(({ entries }) => entries)).filter((each) => each.literal || each.parts);
  const ofClient = made ? [assigned(made), baseIn(arg(0)(made))] : [];
  return [own, ...ofClient, assigned(undefined)].find((term) => term.length > 0) ?? [];
}

const addressOf = (base: TracedValues, url: TracedValues): Text[] =>
  textsOf(url).flatMap((text) => underBases(textsOf(base), text));

const sends =
  (client: Pick, url: Pick, method: TextPick): Emit<Site> =>
  (matched, program) =>
    request({
      url: (site) => addressOf(baseOf(site, client(site), program), url(site)),
      method,
      defaultMethod: "GET",
      on: (site) => (baseOf(site, client(site), program).length > 0 ? [] : nodesOf(client(site))),
    })(matched, program);

/** `axios(config)` or `axios(url, config)`. */
const configured =
  (name: string): Pick =>
  (site) => {
    const [first = [], second = []] = site.args;
    const isUrl = site.args.length > 1 || first.some((each) => each.literal !== undefined || each.parts);
    return isUrl ? (name === "url" ? first : memberOf(second, name)) : memberOf(first, name);
  };

const byConfig = (client: Pick): Emit<Site> => sends(client, configured("url"), configured("method"));

const shared = { id: "request", from, on, inTests: true };

export const axios: Framework = {
  id: "axios",
  label: "axios",
  docs: "https://axios-http.com/docs/api_intro",
  uses: from,
  rules: [
    { ...shared, call: `${VERBS} postForm putForm patchForm`, emit: sends(receiver, arg(0), calledName) },
    { ...shared, call: "request", emit: byConfig(receiver) },
    { ...shared, call: "axios default create() AxiosInstance()", emit: byConfig((site) => site.callee) },
  ],
};
