/** What a run is doing now. */
export interface Progress {
  stage: "reading" | "parsing" | "linking" | "insights" | "model" | "bundle" | "site";
  message: string;
}
