import type { Progress } from "../index.ts";

/** Times the stages of a run by the progress that they report. */
export class Timings {
  private readonly spent = new Map<string, number>();
  private stage = "start-up";
  private since = 0;

  note({ stage }: Pick<Progress, "stage"> | { stage: "" }): void {
    const now = performance.now();
    this.spent.set(this.stage, (this.spent.get(this.stage) ?? 0) + now - this.since);
    [this.stage, this.since] = [stage, now];
  }

  /** Ends the last stage. */
  finish(): string {
    this.note({ stage: "" });
    return `Timings: ${[...this.spent].map(([stage, ms]) => `${stage} ${(ms / 1000).toFixed(2)} s`).join(", ")}`;
  }
}
