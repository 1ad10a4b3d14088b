import type { Code, Site } from "../../../model/linked.ts";
import { isCode, type TableAccess } from "../../detections.ts";
import { modelTable, sqlDetections } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { snakeCase } from "../../names.ts";
import { codeOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { plainSql, statementsOf } from "../../readers/mappers.ts";
import type { Emit, Framework, Rule } from "../../rule.ts";
import { edited, joined, plain } from "../../text.ts";
import { annotationsOf } from "../shared/annotations.ts";
import { fieldsOfAll, type ModelColumn, settingOf, tiedTo, typeBeforeName } from "../shared/columns.ts";
import { attribute, elementsOf } from "./picks.ts";

const IBATIS = "org.apache.ibatis";
const PLUS = "com.baomidou.mybatisplus";

/** An annotation's texts are one statement, joined with spaces. */
const annotated: Emit<Site> = (site) =>
  joined(
    elementsOf(attribute()(site)).map((each) => textsOf(each)),
    " ",
  ).flatMap((text) => (site.decorates ? sqlDetections(edited(text, plainSql), site.decorates) : []));

/** A mapper's namespace is its interface's full name, and a statement's id is a method's. */
const mapped: Emit<Code> = (mapper, program) => {
  const statements = statementsOf(program);
  const namespace = [mapper.file.packageName, mapper.name].filter(Boolean).join(".");
  return (statements.size > 0 ? mapper.members : []).flatMap((method) => {
    const statement = statements.get(`${namespace}.${method.name}`);
    return statement ? sqlDetections(plain(statement.sql), method).map((each) => ({ ...each, at: statement.at })) : [];
  });
};

const named: Emit<Site> = (site, program) => {
  const statement = statementsOf(program).get(stringOf(site.args[0]) ?? "");
  const mode = site.name.startsWith("select") ? "reads" : "writes";
  return statement
    ? sqlDetections(plain(statement.sql), site)
    : [{ is: "access", mode, table: { untold: `${site.name}({})` }, by: site }];
};

const columnsOf = (model: Code): ModelColumn[] =>
  fieldsOfAll([model, ...model.ancestors]).flatMap((field) => {
    const [mark] = annotationsOf(field, "TableId TableField", PLUS);
    if (settingOf(mark?.option("exist")) === false || /\b(static|transient)\b/.test(field.code?.signature ?? ""))
      return [];
    const name = mark && stringOf(attribute()(mark))?.replaceAll("`", "");
    const primaryKey = mark?.name === "TableId" || field.name === "id";
    return {
      name: name ?? snakeCase(field.name),
      conventional: !name,
      type: typeBeforeName(field),
      primaryKey,
      ...tiedTo(field),
    };
  });

const tableMarks = (code: Code): Site[] => annotationsOf(code, "TableName", PLUS);

/** MyBatis-Plus gives a mapper, and a service over one, the usual queries of the class in its type arguments. */
const inherited = (id: string, mode: TableAccess["mode"], call: string): Rule =>
  queriesOn((node) => isCode(node) && tableMarks(node).length > 0)({
    id,
    call,
    from: PLUS,
    on: /(Mapper|Service|ServiceImpl)(\(\))?\.\w+$/,
    mode,
    models: ({ receiver, owner }) => {
      const holders =
        receiver.length > 0
          ? [...codeOf(receiver), ...receiver.flatMap((each) => each.holders)]
          : [owner?.parent ?? []].flat();
      return codeOf(
        [
          ...holders.flatMap(({ baseTypeArguments }) => baseTypeArguments),
          ...receiver.flatMap(({ typeArguments }) => typeArguments),
        ].flat(),
      );
    },
  });

export const myBatis: Framework = {
  id: "mybatis",
  label: "MyBatis",
  docs: "https://mybatis.org/mybatis-3/sqlmap-xml.html",
  uses: [IBATIS, "org.mybatis", "com.baomidou"],
  rules: [
    { id: "sql", call: "Select Insert Update Delete", from: IBATIS, emit: annotated },
    { id: "mapper", symbol: ({ kind }) => kind === "interface", emit: mapped },
    {
      id: "mapper",
      call: "selectOne selectList selectMap selectCursor insert update delete",
      from: [IBATIS, "org.mybatis"],
      on: /\.SqlSession(Template)?\(\)\.\w+$|\.(open|getSql)Session\(\)\.\w+$/,
      emit: named,
    },
    {
      id: "model",
      symbol: (code) => code.kind === "class" && tableMarks(code).length > 0,
      emit: (code) =>
        modelTable(
          code,
          textsOf(tableMarks(code).flatMap(attribute())).map((text) =>
            edited(text, (name) => name.replaceAll("`", "")),
          ),
          snakeCase(code.name),
          columnsOf(code),
        ),
    },
    inherited(
      "read",
      "reads",
      "selectById selectBatchIds selectByIds selectByMap selectOne selectCount selectList selectMaps selectObjs selectPage exists getById getOne list listByIds page count lambdaQuery",
    ),
    inherited(
      "write",
      "writes",
      "insert insertOrUpdate delete deleteById deleteBatchIds deleteByIds deleteByMap update updateById save saveBatch saveOrUpdate updateBatchById remove removeById removeByIds lambdaUpdate",
    ),
  ],
};
