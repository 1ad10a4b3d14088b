import { unique } from "../../../model/collections.ts";
import { gzippedJson } from "../../data/gzipped.ts";
import type { StopChecks } from "../../galaxy/panels/Checks.tsx";
import { checkHtml } from "../../learn/check-html.ts";
import { checksOf, tours } from "../../learn/data.ts";
import { html } from "../../text/html.ts";

export function GET(): Response {
  const files = unique(tours.flatMap(({ stops }) => stops.map(({ file }) => file)));
  const all: StopChecks = files.map((file) => [file, html`${checksOf(file).map((check) => checkHtml(check))}`.markup]);
  return gzippedJson(all);
}
