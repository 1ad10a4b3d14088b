import { z } from "zod";
import type { PeerSource } from "../model/peers.ts";

const at = z.string().min(1).describe("A published atlas's address, or the folder of a bundle or of a checkout.");

export const hostsSchema = z.array(
  z.string().regex(/^[\w.-]+$/, { error: "expected a host's name, with no scheme, port or path" }),
);

export const peerSchema = z.union(
  [
    at,
    z
      .strictObject({
        at,
        name: z.string().min(1).optional().describe("What reports call it. By default its atlas's title."),
        hosts: hostsSchema.optional().describe("The host names by which requests here mean it."),
        paths: z
          .array(z.string().regex(/^\//, { error: "expected a path that starts with /" }))
          .optional()
          .describe("A request that names no host goes to it if its path starts with one of these."),
        shares_database: z.boolean().optional().describe("Its tables and those here are in one database."),
      })
      .refine(({ name, hosts, paths, shares_database }) => name !== undefined || !(hosts || paths || shares_database), {
        error: 'a peer with "hosts", "paths" or "shares_database" needs a "name"',
        params: {
          fix: "Give the title of its atlas, or the name of its repository, so that it knows that it is meant.",
        },
      }),
  ],
  { error: 'expected an address or a folder, or an entry with "at" and settings of the right types' },
);

export const inLowerCase = (hosts: string[] = []): string[] => hosts.map((host) => host.toLowerCase());

export function readPeer(written: z.infer<typeof peerSchema>): PeerSource {
  if (typeof written === "string") return { at: written };
  const { at, name, hosts, paths, shares_database: sharesDatabase } = written;
  return { at, name, hosts: inLowerCase(hosts), paths, sharesDatabase };
}
