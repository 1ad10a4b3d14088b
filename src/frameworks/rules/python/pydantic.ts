import type { Code, TracedValues } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { schema } from "../../emit/data.ts";
import { isTrue, memberOf, option, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";

const extending =
  (name: RegExp) =>
  ({ outsideBases }: Code): boolean =>
    outsideBases.some((path) => name.test(path));

/** Each field is read from the variable of its name, after the class's prefix, or from that of its alias. */
function settingsOf(code: Code): Detection[] {
  const config = (name: string): TracedValues =>
    memberOf([...code.member("model_config"), ...code.member("Config")], name);
  const prefixes = config("env_prefix").filter(({ literal, parts }) => literal !== undefined || parts);
  const prefix = textsOf(prefixes)[0]?.value ?? "";
  const isExact = isTrue(config("case_sensitive"));
  return [code, ...code.ancestors.filter((each) => !extending(/\.BaseSettings$/)(each))]
    .flatMap(({ fields }) => fields)
    .filter(({ name, type }) => !/^(_|model_config$)/.test(name) && type.length > 0)
    .map(({ name, value }) => {
      const alias = stringOf(originsOf(value).flatMap(option("validation_alias", "alias", "env")));
      const variable = alias ?? prefix + name;
      return {
        is: "setting",
        name: isExact ? variable : variable.toUpperCase(),
        required: value.length === 0,
        by: code,
      };
    });
}

export const pydantic: Framework = {
  id: "pydantic",
  label: "Pydantic",
  docs: "https://docs.pydantic.dev/latest/concepts/models/",
  uses: ["pydantic", "pydantic_settings", "sqlmodel"],
  rules: [
    {
      id: "schema",
      extends: ["pydantic", "sqlmodel"],
      where: (code) =>
        extending(/\.(BaseModel|RootModel|GenericModel|SQLModel)$/)(code) &&
        !code.traits.includes("table") &&
        !extending(/\.BaseSettings$/)(code),
      emit: schema,
    },
    { id: "env", extends: ["pydantic", "pydantic_settings"], where: extending(/\.BaseSettings$/), emit: settingsOf },
  ],
};
