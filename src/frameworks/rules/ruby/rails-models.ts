import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { singularize } from "../../names.ts";
import { stringOf } from "../../read-text.ts";
import type { Emit, Rule } from "../../rule.ts";
import { eachCall, passedOn } from "../shared/conventions.ts";
import { savedNames } from "../shared/memos.ts";
import { recordsIn } from "./active-record.ts";
import { modelsIn } from "./active-record-models.ts";
import { classAround, isBare, isOwnCall, keyword, methodOn, RUBY_CODE, RUBY_FILE } from "./syntax.ts";

/** The model that an association leads to. One through another follows that, and then its source. */
function modelBehind(program: LinkedProgram, model: Code, name: string, passed: Site[] = []): Code | undefined {
  const models = modelsIn(program);
  const site = models.declared(model).get(name);
  const through = site && keyword(site, "class_name").length === 0 ? stringOf(keyword(site, "through")) : undefined;
  if (!site || !through) return models.associated(model, name)?.model;
  const middle = passed.includes(site) ? undefined : modelBehind(program, model, through, [...passed, site]);
  const given = stringOf(keyword(site, "source"));
  const source =
    middle && (given ? [given] : [singularize(name), name]).find((each) => models.declared(middle).has(each));
  return middle && source
    ? modelBehind(program, middle, source, [...passed, site])
    : models.associated(model, name)?.model;
}

/** An association names the other model, which loads it, and the association that it goes through. */
const association: Emit<Site> = (site, program) => {
  const [model, name] = [classAround(program, site), stringOf(site.args[0])];
  if (!model || !name || !isBare(site) || isOwnCall(site)) return [];
  if (model.kind === "class" && !modelsIn(program).all.has(model)) return [];
  const by = model.members.find((each) => each.name === name && each.file === site.file) ?? site;
  const [target, through] = [
    modelBehind(program, model, name),
    methodOn(model, stringOf(keyword(site, "through")) ?? ""),
  ];
  const link = (kind: "import" | "reference", to: Code | undefined): Detection[] =>
    to ? [{ is: "link", kind, by, to: { target: to }, name: to.name }] : [];
  return [...link("import", target), ...link("reference", target), ...link("reference", through)];
};

const modelMethods = savedNames("Rails model methods", (program) => {
  const classes = new Set([...modelsIn(program).all].flatMap((model) => [model, ...model.ancestors]));
  return [...classes].flatMap(({ members }) =>
    members.flatMap(({ kind, name }) => (kind === "method" ? name.replace(/(?<=\w)=$/, "") : [])),
  );
});

/** An assignment has the name of the reader, and one argument. An association stands for both. */
function methodAt({ name, args, owner }: Site, model: Code, onClass: boolean): Code | undefined {
  const named = methodOn(model, name, onClass);
  const mayAssign = args.length === 1 && !onClass && !owner?.traits.includes("forwarding");
  const takesIt = named && (named.parameters.length > 0 || named.traits.includes("generated"));
  return mayAssign && !takesIt ? methodOn(model, `${name}=`) : named;
}

/** What a query or an association gives has the model's methods: a record its instances', and a relation the class's. */
const recordCalls: Emit<SourceFile> = (file, program) => {
  const names = modelMethods(program);
  return (names.size > 0 ? program.sitesNamed(file, names) : [])
    .filter((site) => !isBare(site) && !isOwnCall(site))
    .flatMap((site) =>
      recordsIn(program)
        .receiverOf(site)
        .flatMap(({ model, form }) => passedOn(site, methodAt(site, model, form === "query"), ["possible-link"])),
    );
};

export const modelRules: Rule[] = [
  {
    id: "association",
    file: RUBY_FILE,
    emit: eachCall("belongs_to has_one has_many has_and_belongs_to_many", association),
  },
  { id: "record-method", file: RUBY_CODE, inTests: true, emit: recordCalls },
];
