import { NAMELESS } from "../../frameworks/assemble/homes.ts";
import { baseNameOf } from "../../model/paths.ts";
import type { Surface } from "../../model/surface.ts";

const spellings = (names: string[]): string[] =>
  names.flatMap((name) => (name ? [name.toLowerCase(), baseNameOf(name).toLowerCase()] : []));

/** What a repository answers to as a whole: its title, the name that it is kept under, and the hosts of the config. */
export const repositoryNames = ({ name, url = "", folder, hosts }: Surface): string[] =>
  spellings([name, baseNameOf(folder ?? url), ...hosts]);

/** What one of its services answers to, the repository's names included. */
export function serviceNames(surface: Surface, service: string | undefined): Set<string> {
  const { hosts = [] } = surface.services.find(({ name }) => name === service) ?? {};
  const own = service === undefined || service === NAMELESS ? hosts : [service, ...hosts];
  return new Set([...repositoryNames(surface), ...spellings(own)]);
}
