import { groupBy, unique } from "../../../../model/collections.ts";
import { tagKey } from "../../../../model/components.ts";
import type { Fallback } from "../../../../model/grounding.ts";
import type { LinkedProgram, Site, SourceFile } from "../../../../model/linked.ts";
import { type Detection, fileOf } from "../../../detections.ts";
import { stringOf } from "../../../read-text.ts";
import { type Framework, isFrom } from "../../../rule.ts";
import { perProgram } from "../../shared/memos.ts";
import { productCalls } from "../../shared/searches.ts";
import { packagesAround } from "../projects.ts";
import { componentIn } from "./pages.ts";
import { componentsOf, type ScreenComponent } from "./route-tables.ts";

/** A plugin's `install(app)` is handed its application by Vue, so a receiver that cannot be traced counts by its shape. */
function registeredBy(site: Site, program: LinkedProgram): { key: string; target: ScreenComponent }[] {
  const isVue = isFrom(site.paths, ["vue", "nuxt"]);
  if (site.args.length !== 2 || site.callee.some(({ code }) => code)) return [];
  return site.turns().flatMap(({ args: [name, given = []] }) => {
    const tag = stringOf(name);
    const targets = componentsOf(given, program).filter((each) => isVue || fileOf(each).path.endsWith(".vue"));
    return tag ? targets.map((target) => ({ key: tagKey(tag), target })) : [];
  });
}

const keyIn = (file: SourceFile, key: string): string => `${packagesAround(file.program, file.path)[0]?.folder} ${key}`;

/** What `app.component` registers, by package and tag. */
const registered = perProgram((program) =>
  groupBy(
    productCalls(program, "javascript", "component").flatMap((site) =>
      registeredBy(site, program).map((each) => ({ ...each, key: keyIn(site.file, each.key) })),
    ),
    ({ key }) => key,
  ),
);

function tagsIn(file: SourceFile, program: LinkedProgram): Detection[] {
  const all = registered(program);
  if (all.size === 0) return [];
  const by = componentIn(file);
  return file.writtenNames.flatMap(({ name, line }) => {
    const targets = unique((all.get(keyIn(file, tagKey(name))) ?? []).map(({ target }) => target));
    const fallbacks: Fallback[] = targets.length > 1 ? ["possible-link"] : [];
    const link = { is: "link", by, name, at: { file: file.path, line }, fallbacks } as const;
    return targets.flatMap((target) =>
      (["call", "import"] as const).map((kind): Detection => ({ ...link, kind, to: { target } })),
    );
  });
}

export const vueComponents: Framework = {
  id: "vue",
  label: "Vue",
  docs: "https://vuejs.org/guide/components/registration.html",
  uses: ["vue", "nuxt"],
  rules: [{ id: "registered-component", file: /\.vue$/, emit: tagsIn }],
};
