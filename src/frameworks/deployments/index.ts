import type { DocumentReader } from "../../model/documents.ts";
import { isInside } from "../../model/paths.ts";
import { readOrWarn } from "../readers/document.ts";
import type { SavedDetection } from "../saved-detections.ts";
import { CodeFolders } from "./code-folders.ts";
import { readCompose } from "./compose.ts";
import { isComposeFile } from "./compose-files.ts";
import type { Deployment } from "./deployment.ts";
import { type Layout, withGuessedFolders } from "./guesses.ts";
import { isChart, readChart, templatesFolderOf } from "./helm/charts.ts";
import { readKubernetes } from "./kubernetes.ts";
import { declaredInCode } from "./resources.ts";
import { withConfiguredNeeds } from "./settings-files.ts";

/** It sets up an editor's workspace, and says nothing of how the system runs. */
const DEV_CONTAINER = /(^|\/)\.devcontainer\//;

/** The files that a deployment file may lead to. */
export const isPartOfDeployment = (path: string): boolean =>
  /\.(env|tpl)$|(^|\/)\.env\.[^/]+$|Dockerfile[^/]*$/.test(path);

/** All the containers that a repository declares, each with the folder of its code where that can be told. */
export function readDeployments(
  paths: string[],
  reader: DocumentReader,
  layout: Layout,
  seen: SavedDetection[],
): Deployment[] {
  const files = paths.filter((path) => /\.ya?ml$/.test(path) && !DEV_CONTAINER.test(path));
  const charts = files.filter(isChart);
  const isTemplate = (path: string): boolean => charts.some((chart) => isInside(path, templatesFolderOf(chart)));
  const declared = [
    ...readCompose(
      files.filter((path) => isComposeFile(path, layout.tree)),
      reader,
      new CodeFolders(layout.tree, layout.projects),
    ),
    ...readKubernetes(
      files.filter((path) => !isTemplate(path)),
      reader,
    ),
    ...charts.flatMap((chart) => readOrWarn(chart, reader, () => readChart(chart, reader))),
    ...declaredInCode(seen, layout.projects),
  ];
  return withConfiguredNeeds(withGuessedFolders(declared, layout), paths, layout.tree);
}
