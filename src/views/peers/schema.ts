import { z } from "zod";
import { peerLinkSchema, peerStatusSchema } from "../../model/peers.ts";
import { placeSchema } from "../../model/services.ts";

export const peersViewSchema = z.object({
  peers: z.array(peerStatusSchema),
  links: z.array(peerLinkSchema),
  /** The requests here that neither this repository nor a peer is seen to serve. */
  unserved: z.array(placeSchema.extend({ text: z.string() })),
});
export type PeersView = z.infer<typeof peersViewSchema>;
