import { withFallbacks } from "../../../model/grounding.ts";
import type { OperationSignature } from "../../../model/operations.ts";
import { Routers } from "../../assemble/routers.ts";
import { ofKind, type SavedDetection } from "../../saved-detections.ts";

export const procedureAt = (path: string[]): OperationSignature => ({
  protocol: "trpc",
  operation: { method: "TRPC", target: path.filter(Boolean).join(".") },
});

/** Each procedure under its whole path, once for every way that its router is nested. */
export function trpcImplementations(seen: SavedDetection[]): SavedDetection<"implementation">[] {
  const procedures = ofKind(seen, "procedure");
  if (procedures.length === 0) return [];
  const routers = new Routers(seen);
  return procedures.flatMap((procedure) =>
    routers.mountPathsOf(procedure.on).map(({ prefixes, fallbacks, appFile }) => ({
      ...procedure,
      is: "implementation",
      ...procedureAt([...prefixes.map(({ value }) => value), procedure.name]),
      servedFrom: appFile,
      grounding: withFallbacks(procedure.grounding, fallbacks),
    })),
  );
}
