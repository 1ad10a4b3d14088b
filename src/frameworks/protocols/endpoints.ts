import { by, groupBy, preferring, unique } from "../../model/collections.ts";
import { agreeing, type Grounding, withFallbacks } from "../../model/grounding.ts";
import { looseName, type OperationSignature, operationName, signatureKey } from "../../model/operations.ts";
import type { Place } from "../../model/services.ts";
import type { Drafts } from "../assemble/drafts.ts";
import { addEndpoint, declareEndpoint, type Endpoint, NOBODY } from "../assemble/endpoints.ts";
import type { Home } from "../assemble/homes.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import { MessageTypes, originalFirst } from "./messages.ts";

type Declaration = SavedDetection<"declaration">;
type Implementation = SavedDetection<"implementation">;

/** An endpoint that requests ask for by its name. */
export interface NamedEndpoint extends OperationSignature {
  id: string;
  home?: Home;
  grounding: Grounding;
}

export interface ProtocolEndpoints {
  named: NamedEndpoint[];
  /** The HTTP endpoints that are bound to them. */
  bound: Endpoint[];
  /** Those of their handlers. */
  roles: SavedDetection<"role">[];
}

/** One operation in one service. */
interface Serving {
  home?: Home;
  declaration?: Declaration;
  implementations: Implementation[];
}

const looseKey = (signature: OperationSignature): string => looseName(signatureKey(signature));

/** The implementations that count, each under the name that its contract gives it. */
function implementationsIn(seen: SavedDetection[], declared: Map<string, Declaration[]>): Implementation[] {
  const loosely = groupBy([...declared.values()].flat(), looseKey);
  const named = ofKind(seen, "implementation").flatMap((each) => {
    if (!each.ifDeclared || declared.has(signatureKey(each))) return each;
    const [declaration] = loosely.get(looseKey(each)) ?? [];
    return declaration ? { ...each, operation: declaration.operation } : [];
  });
  return [...groupBy(named, signatureKey).values()].flatMap((same) => {
    const handed = new Set(
      same.flatMap((each) => (each.unregistered ? [] : each.handlers.map(({ code }) => code.key))),
    );
    return same.filter(
      ({ unregistered, handlers }) => !unregistered || !handlers.some(({ code }) => handed.has(code.key)),
    );
  });
}

/** Puts each operation in the services that implement it. One that none does goes where the rest of its contract is served. */
function servingsOf(seen: SavedDetection[], declarations: Declaration[], { homes }: Drafts): Serving[] {
  const declared = groupBy(declarations.toSorted(originalFirst), signatureKey);
  const homeOf = ({ at, servedFrom }: { at: Place; servedFrom?: string }): Home => homes.of(servedFrom ?? at.file);
  const implemented = groupBy(implementationsIn(seen, declared), signatureKey);
  const served = [...implemented].flatMap(([key, all]) =>
    [...groupBy(all, homeOf)].map(([home, own]): Serving => {
      const copies = preferring(declared.get(key) ?? [], ({ generated }) => !generated);
      const withHandlers = preferring(own, ({ handlers }) => handlers.length > 0);
      return {
        home,
        declaration: copies.find((each) => homeOf(each) === home) ?? copies[0],
        implementations: preferring(withHandlers, ({ unregistered }) => !unregistered),
      };
    }),
  );
  const serversOf = new Map(
    [...groupBy(declarations, ({ contract }) => contract)].map(([contract, all]) => [
      contract,
      unique(all.flatMap((each) => implemented.get(signatureKey(each)) ?? []).map(homeOf)),
    ]),
  );
  const servers = groupBy(ofKind(seen, "protocol-server"), ({ protocol }) => protocol);
  const unserved = [...declared].flatMap(([key, copies]): Serving[] => {
    const [declaration] = copies;
    if (!declaration || declaration.foreign || implemented.has(key)) return [];
    const ofContract = unique(copies.flatMap(({ contract }) => serversOf.get(contract) ?? []));
    const beside = unique((servers.get(declaration.protocol) ?? []).map(homeOf)).filter((home) =>
      copies.some((each) => homeOf(each) === home),
    );
    const [home, ...others] = ofContract.length > 0 ? ofContract : beside;
    return [{ home: others.length === 0 ? home : undefined, declaration, implementations: [] }];
  });
  return [...served, ...unserved];
}

function groundingOf({ declaration, implementations }: Serving): Grounding {
  const sources = implementations.length > 0 || !declaration ? implementations : [declaration];
  const grounding = agreeing(sources.map((each) => each.grounding));
  const isHandled = implementations.some(({ handlers }) => handlers.length > 0);
  return isHandled || grounding.evidence.fallbacksApplied ? grounding : withFallbacks(grounding, ["no-handler"]);
}

function disputeOf({ declaration, implementations }: Serving): string | undefined {
  const [{ lackingIn = undefined } = {}] = implementations;
  return declaration && lackingIn && implementations.every((each) => each.lackingIn)
    ? `${declaration.at.file} declares it, but ${lackingIn} has no method for it.`
    : undefined;
}

/** Adds the endpoints that contracts declare or code implements. `isProduct` tells whether a document is part of the system. */
export function addProtocolEndpoints(
  seen: SavedDetection[],
  isProduct: (path: string) => boolean,
  drafts: Drafts,
): ProtocolEndpoints {
  const inProduct = ({ at }: { at: Place }): boolean => isProduct(at.file);
  const types = new MessageTypes(ofKind(seen, "message-type").filter(inProduct), drafts);
  const added: ProtocolEndpoints = { named: [], bound: [], roles: [] };

  const join = (id: string, label: string, { home, declaration }: Serving, implementations: Implementation[]): void => {
    for (const { handlers, at, rule, technology, grounding, test } of implementations)
      for (const { code, fallbacks = [] } of handlers) {
        drafts.withCode("routes-to", code, id, at, withFallbacks(grounding, fallbacks));
        added.roles.push({ is: "role", role: "route", target: code, label, at, rule, technology, grounding, test });
      }
    if (declaration) types.join(id, declaration, home);
  };

  for (const serving of servingsOf(seen, ofKind(seen, "declaration").filter(inProduct), drafts)) {
    const { home, declaration } = serving;
    const implementations = serving.implementations.toSorted(by(({ technology }) => technology));
    const { protocol, operation, technology } = (implementations[0] ?? declaration) as Implementation | Declaration;
    const [grounding, summary] = [groundingOf(serving), declaration?.summary];
    const seenAt = (declaration ? [declaration] : implementations).map(({ at }) => at);
    const details = { seenAt, technology, summary, dispute: disputeOf(serving) };
    const id = declareEndpoint(drafts, home ?? NOBODY, { protocol, operation }, { ...details, grounding });
    added.named.push({ id, protocol, operation, home, grounding });
    join(id, operationName(operation), serving, implementations);

    const gateways = preferring(implementations, ({ gateway }) => gateway);
    for (const { method, path, documentedAs } of declaration?.bindings ?? []) {
      const bound = { method, path, documentedAs, grounding, boundTo: operation.target };
      const endpoint = addEndpoint(
        drafts,
        { ...bound, home: home ?? NOBODY },
        { ...details, technology: gateways[0]?.technology ?? technology },
      );
      added.bound.push(endpoint);
      join(endpoint.id, `${method} ${path}`, serving, gateways);
    }
  }
  return added;
}
