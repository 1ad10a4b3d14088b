import type { Site, Term } from "../../../model/linked.ts";
import { access, store } from "../../emit/data.ts";
import { pluralize } from "../../names.ts";
import { arg, chainOf, codeOf, itemsOf, memberOf, modelsOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import type { Node, Sighting } from "../../sightings.ts";
import { doubted, edited, isWhole, type Text } from "../../text.ts";

const from = ["mongoose", "@nestjs/mongoose"];

/** `mongoose.model("User")` and `mongoose.models.User` find a model by its name. */
const registered = (name: string | undefined): Node[] => (name ? [`mongoose ${name}`] : []);

/** Where Mongoose parts from Rails: a final `s` mostly stays, as does a digit, and Latin plurals get an `s` too. */
function pluralOf(name: string): string {
  if (/^(status|media)$|[^a-z]$|(?<!s|si|bu|alia|statu|viru|axi|testi)s$/.test(name)) return name;
  if (/(x|ss|status|virus)$/.test(name)) return `${name}es`;
  return /[ti]a$/.test(name) ? `${name}s` : pluralize(name);
}

/** A collection is named outright, or else after its model: in small letters, and plural. */
function collectionOf(model: Text[], ...given: Term[]): Text[] {
  const plural = (text: Text): Text =>
    isWhole(text)
      ? doubted(
          edited(text, (name) => pluralOf(name.toLowerCase())),
          "conventional-name",
        )
      : text;
  return given.map((each) => textsOf(each)).find((texts) => texts.length > 0) ?? model.map(plural);
}

const collectionIn = (options: Term | undefined): Term =>
  memberOf(options?.filter(({ entries }) => entries) ?? [], "collection");

function model(site: Site): Sighting[] {
  const [name, schema = [], collection = []] = site.args;
  const code = site.owner?.kind === "constant" ? site.owner : undefined;
  const options = originsOf(schema).flatMap(({ args }) => collectionIn(args[1]));
  return collectionOf(textsOf(name), collection, options).map((text) => ({
    is: "table",
    name: text,
    models: [site, ...registered(stringOf(name))],
    code,
  }));
}

/** A class with `@Schema` may be a part of another's documents. Only `forFeature` gives it a collection. */
const features = (site: Site): Sighting[] =>
  itemsOf(arg(0)(site)).flatMap((feature) => {
    const made = originsOf(feature.member("schema"));
    const [code] = made.flatMap((call) => (call.name === "createForClass" ? codeOf(arg(0)(call)) : []));
    const name = stringOf(feature.member("name")) ?? code?.name;
    const decorated = code?.decorators.flatMap((each) => (each.name === "Schema" ? collectionIn(each.args[0]) : []));
    const options = decorated ?? made.flatMap(({ args }) => collectionIn(args[1]));
    return collectionOf(textsOf(name), collectionIn([feature]), options).map(
      (text): Sighting => ({ is: "table", name: text, models: [...(code ? [code] : []), ...registered(name)], code }),
    );
  });

/** The model that a call is on, or that made or found the document that it is on. */
function modelOf(site: Site): Node[] {
  const chain = chainOf(site);
  const values = [...chain.flatMap(({ receiver }) => receiver), ...(chain.at(-1)?.callee ?? [])];
  const calls = [...chain, ...originsOf(values)].filter(({ name }) => name === "model" || name === "InjectModel");
  return [
    ...calls.flatMap((call) => [call, ...registered(stringOf(call.args[0]))]),
    ...site.paths.flatMap((path) => registered(/\.models\.(\w+)/.exec(path)?.[1])),
    ...modelsOf(values.flatMap(({ typeArguments }) => typeArguments.flat())),
  ];
}

const ON_MODEL = /((model|Model)\(\)|\.models\.\w+)\.\w+$/;

export const mongoose: Framework = {
  id: "mongoose",
  label: "Mongoose",
  docs: "https://mongoosejs.com/docs/models.html",
  uses: from,
  rules: [
    { id: "model", call: "model", from, where: (site) => site.args.length > 1, emit: model },
    { id: "model", call: "forFeature", from, emit: features },
    { id: "connect", call: "connect createConnection forRoot forRootAsync", from, emit: store("MongoDB") },
    {
      id: "read",
      call: "find findOne findById count countDocuments estimatedDocumentCount exists distinct aggregate where",
      from,
      on: ON_MODEL,
      emit: access("reads", modelOf),
    },
    {
      id: "write",
      call: `create insertOne insertMany update updateMany replaceOne deleteMany bulkWrite bulkSave findByIdAndUpdate
        findByIdAndDelete findByIdAndRemove findOneAndUpdate findOneAndDelete findOneAndRemove findOneAndReplace`,
      from,
      on: ON_MODEL,
      emit: access("writes", modelOf),
    },
    // Documents have these too.
    {
      id: "write",
      call: "save remove updateOne deleteOne",
      from,
      on: /\)\.\w+$|\.models\.\w+\.\w+$/,
      emit: access("writes", modelOf),
    },
  ],
};
