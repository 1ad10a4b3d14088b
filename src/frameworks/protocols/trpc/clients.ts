import type { Site } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import type { Rule } from "../../rule.ts";
import { onCalls } from "../calls.ts";
import { procedureAt } from "./procedures.ts";

// A client is a proxy, so what is read from it after the call that made it is a procedure's path.

const SENDS =
  "query|mutate|subscribe|use(?:Suspense)?(?:Infinite)?Query|useMutation|useSubscription|usePrefetch(?:Infinite)?Query|" +
  "(?:query|infiniteQuery|mutation|subscription)Options|(?:pre)?fetch(?:Infinite)?|ensureData";
const PATH = "([\\w$.-]+?)";

const CLIENTS = "createTRPC\\w+|createServerSideHelpers|useTRPC\\w*|useUtils|useContext";
const ON_CLIENT = new RegExp(`^@trpc/.*\\b(?:${CLIENTS})\\(\\)(?:\\.client)?\\.${PATH}\\.(?:${SENDS})$`);

/** On the server a procedure is called as it is. */
const CALLERS = "createCaller\\(\\)|createCallerFactory\\(\\)\\(\\)|createHydrationHelpers\\(\\)\\.trpc";
const ON_CALLER = new RegExp(`^@trpc/.*\\b(?:${CALLERS})\\.${PATH}(?:\\.prefetch(?:Infinite)?)?$`);

/** A client that has passed through another library, as through React's `cache`. */
const ON_ANYTHING = new RegExp(`\\(\\)\\.(?:(?:trpc|api|client)\\.)?([\\w$]+\\.[\\w$.]+)\\.(?:${SENDS})$`);

const requestsAt = (site: Site): Detection[] =>
  site.paths.flatMap((path): Detection[] => {
    const name = (ON_CLIENT.exec(path) ?? ON_CALLER.exec(path))?.[1];
    if (name) return [{ is: "invocation", ...procedureAt([name]), by: site }];
    const guess = ON_ANYTHING.exec(path)?.[1];
    if (!guess) return [];
    return [{ is: "invocation", ...procedureAt([guess]), by: site, ifServed: true, fallbacks: ["possible-link"] }];
  });

export const clientRule: Rule = onCalls("client", /./, requestsAt, true);
