import { z } from "zod";
import { formatCount } from "../../analysis/wording.ts";
import { once } from "../../model/collections.ts";
import { SURFACE_FORMAT, SURFACE_PROFILE, type Surface, surfaceSchema } from "../../model/surface.ts";

/** Why a peer was not read, as a sentence. It holds no path of this machine, since reports and atlases show it. */
export class UnreadPeerError extends Error {}

export const MOST_BYTES = 32_000_000;

export const tooLarge = (): UnreadPeerError =>
  new UnreadPeerError(`Its surface is larger than ${formatCount(MOST_BYTES / 1e6)} MB.`);

const headSchema = z.object({ profile: z.literal(SURFACE_PROFILE), format: z.int() });
const compiled = once(() => z.compile(surfaceSchema));

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const isCut = text.trim() === "" || text.trimStart().startsWith("{");
    throw new UnreadPeerError(isCut ? "Its surface is cut short or damaged." : "What is there is not a surface.");
  }
}

export function parseSurface(bytes: Uint8Array): Surface {
  // PowerShell saves a command's output as UTF-16.
  const written = jsonOf(new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes));
  const { data: head } = headSchema.safeParse(written);
  if (!head) throw new UnreadPeerError("What is there is not a surface.");
  if (head.format > SURFACE_FORMAT)
    throw new UnreadPeerError(
      `Its surface has format ${head.format}, and this archatlas reads format ${SURFACE_FORMAT}. Upgrade archatlas.`,
    );
  const { data, error } = compiled().safeParse(written);
  if (data) return data;
  throw new UnreadPeerError(`Its surface is damaged at \`${error?.issues[0]?.path.join(".")}\`.`);
}
