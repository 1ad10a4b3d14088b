// All that a command needs of peers, so that a run without any loads none of it.

export { linkPeers } from "../../peers/link/link.ts";
export { loadPeers } from "./load.ts";
export { identityOf, localSurface } from "./own.ts";
