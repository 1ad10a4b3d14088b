import { plural } from "../../analysis/wording.ts";
import { by, compareText, groupBy, unique } from "../../model/collections.ts";
import { entitySlug } from "../../model/ids.ts";
import { type CrossingEnd, type Linking, type Peers, peerSiteOf, siteOf, unreadPeers } from "../../model/peers.ts";
import type { Surface } from "../../model/surface.ts";
import { findAreas } from "./areas.ts";
import { channelKey, contractsOf, usesOf } from "./contracts.ts";
import { findCycles } from "./cycles.ts";
import { drawDependencies, type MemberBox } from "./diagrams.ts";
import { flowFinder } from "./flows.ts";
import { dependenciesOf, type MemberDependency, memberFinder } from "./members.ts";
import type { SystemMember, SystemRepository, SystemView } from "./schema.ts";

const itself = (id: string): string => id;

function linksIn(ties: MemberDependency[]): SystemView["links"] {
  const alike = groupBy(ties, ({ from, to, crossing }) => [from.id, to.id, crossing.kind, crossing.name].join("\0"));
  return [...alike].sort(by(([key]) => key)).map(([, same]) => {
    const { from, to, crossing } = same[0] as MemberDependency;
    return { from: from.id, to: to.id, kind: crossing.kind, name: crossing.name, sure: same.some(({ sure }) => sure) };
  });
}

/** The surfaces of a system and the links between them → its atlas. Their order plays no part. */
export function composeSystem({ surfaces: given, statuses }: Peers, { crossings, unserved }: Linking): SystemView {
  const surfaces = given.toSorted(by(({ name }) => name));
  const memberOf = memberFinder();
  const ties = dependenciesOf(crossings, memberOf);
  const standing = surfaces.flatMap((surface) =>
    surface.services.length > 1
      ? surface.services.map(({ name }) => memberOf({ surface, service: name }))
      : memberOf({ surface }),
  );
  const members = unique([...standing, ...ties.flatMap(({ from, to }) => [from, to])]).sort(by(({ id }) => id));
  const membersIn = groupBy(members, ({ repository }) => repository);

  const endpoints = groupBy(
    surfaces.flatMap((surface) => surface.offers.endpoints.map(({ service }) => memberOf({ surface, service }))),
    (member) => member,
  );
  const imported = new Set(ties.flatMap(({ to, crossing }) => (crossing.kind === "export" ? to : [])));
  const boxOf = (member: SystemMember): MemberBox => {
    const count = endpoints.get(member)?.length;
    const what = count ? plural(count, "endpoint") : imported.has(member) ? "library" : "no endpoint";
    return {
      id: member.id,
      label: member.label,
      detail: member.id === member.repository ? what : `in ${member.repository.slice(0, 28)}`,
    };
  };

  const areas = findAreas(members, ties).map((area, at) => ({
    ...area,
    id: String(at + 1),
    diagram: drawDependencies(area.members.map(boxOf), ties, itself),
  }));
  const areaOf = new Map(areas.flatMap(({ id, members }) => members.map((member) => [member.id, id])));
  const areaBoxes = areas.map(({ id, label, members }) => ({ id, label, detail: plural(members.length, "member") }));

  const publishers = groupBy(
    surfaces.flatMap((surface) =>
      surface.offers.channels.map((end): CrossingEnd => ({ ...siteOf(end), surface, entity: channelKey(end) })),
    ),
    ({ entity = "" }) => entity,
  );
  const flowOf = flowFinder(crossings, memberOf);
  const [inbound, outbound] = [
    groupBy(crossings, ({ provider }) => provider.surface),
    groupBy(crossings, ({ user }) => user.surface),
  ];
  const tiesAt = groupBy(
    ties.flatMap((tie) => unique([tie.from.repository, tie.to.repository]).map((name) => ({ name, tie }))),
    ({ name }) => name,
  );
  const lost = groupBy(
    unserved.filter(({ isUnclear }) => !isUnclear),
    ({ surface }) => surface,
  );
  const statusOf = new Map(statuses.filter(({ problem }) => !problem).map((status) => [status.name, status]));

  const repositoryOf = (surface: Surface): SystemRepository => {
    const { name } = surface;
    const [own = [], near] = [membersIn.get(name), (tiesAt.get(name) ?? []).map(({ tie }) => tie)];
    const around = unique([...own, ...near.flatMap(({ from, to }) => [from, to])]);
    const others = (ends: SystemMember[]): string[] =>
      unique(ends.map(({ repository }) => repository))
        .filter((each) => each !== name)
        .sort(compareText);
    const fed = new Set(outbound.get(surface)?.flatMap(({ kind, user }) => (kind === "channel" ? user.code : [])));
    const unfed = surface.uses.channels.filter(
      (end) => !fed.has(end.code) && !end.pattern && !publishers.has(channelKey(end)),
    );
    return {
      ...statusOf.get(name),
      name,
      slug: entitySlug(`:${name}`),
      members: own,
      diagram: near.length > 0 ? drawDependencies(around.map(boxOf), near, itself, own[0]?.id) : undefined,
      ...contractsOf(surface, { inbound: inbound.get(surface) ?? [], publishers, flowOf }),
      uses: usesOf((outbound.get(surface) ?? []).filter(({ provider }) => provider.surface !== surface)),
      unserved: [
        ...(lost.get(surface) ?? []).map(({ text, request }) => ({
          text,
          site: peerSiteOf({ ...siteOf(request), surface }),
        })),
        ...unfed.map((end) => ({ text: `${end.broker} ${end.name}`, site: peerSiteOf({ ...siteOf(end), surface }) })),
      ],
      usedBy: others(near.map(({ from }) => from)),
      dependsOn: others(near.map(({ to }) => to)),
    };
  };
  return {
    repositories: surfaces.map(repositoryOf),
    unread: unreadPeers(statuses),
    members,
    diagram:
      areas.length > 0
        ? drawDependencies(areaBoxes, ties, (id) => areaOf.get(id))
        : drawDependencies(members.map(boxOf), ties, itself),
    areas,
    cycles: findCycles(members, ties),
    links: linksIn(ties),
  };
}
