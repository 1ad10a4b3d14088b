import type { LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { lacksDefault, setting } from "../../emit/settings.ts";
import { arg, option, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { joined, type Textual } from "../../text.ts";

const CASTS = "str bool int float list dict json url path";

/** The reader itself or one of its methods, and no method of a value that it gave. */
const ON_READER = /^\w+\.(\w*Env\(\)|env)(\.\w+)?$/;

/** The variables that django-environ reads where it is given no name. */
const USUAL_NAMES: Record<string, string> = {
  db: "DATABASE_URL",
  cache: "CACHE_URL",
  email: "EMAIL_URL",
  search: "SEARCH_URL",
};

const nameAt = (site: Site): Textual => {
  const given = arg(0, "var")(site);
  return given.length > 0 ? given : USUAL_NAMES[site.name.replace(/_url$/, "")];
};

/** Where a `with env.prefixed(…)` block ends is not known, so nothing after its start in that symbol or file is named. */
const mayBePrefixed = (site: Site, program: LinkedProgram): boolean =>
  prefixedIn(site.file, program).some(
    ({ line, owner }) => line <= site.line && (!owner || (owner.startLine <= site.line && site.line <= owner.endLine)),
  );

const prefixedIn = (file: SourceFile, program: LinkedProgram): Site[] =>
  program.sitesNamed(file, new Set(["prefixed"])).filter(({ paths }) => isFrom(paths, "environs"));

function prefixedName(site: Site): Textual {
  // Calling the reader itself has no receiver.
  const reader = site.paths.some((path) => path.endsWith("()")) ? site.callee : site.receiver;
  const prefix = textsOf(originsOf(reader).flatMap(option("prefix")));
  const name = textsOf(arg(0, "name")(site));
  return prefix.length > 0 ? joined([prefix, name]) : name;
}

const environsRead: Emit<Site> = (site, program) =>
  mayBePrefixed(site, program) ? [] : setting(prefixedName, lacksDefault)(site, program);

export const settingReaders: Framework[] = [
  {
    id: "environ",
    label: "django-environ",
    docs: "https://django-environ.readthedocs.io/en/latest/quickstart.html",
    uses: ["environ"],
    rules: [
      {
        id: "env",
        call: `Env() FileAwareEnv() ${CASTS} bytes tuple get_value db db_url cache cache_url email email_url search_url`,
        from: "environ",
        on: ON_READER,
        emit: setting(nameAt, lacksDefault),
      },
    ],
  },
  {
    id: "environs",
    label: "environs",
    docs: "https://github.com/sloria/environs#supported-types",
    uses: ["environs"],
    rules: [
      {
        id: "env",
        call: `Env() env ${CASTS} decimal datetime date time timedelta uuid log_level enum dj_db_url dj_cache_url dj_email_url`,
        from: "environs",
        on: ON_READER,
        emit: environsRead,
      },
    ],
  },
  {
    id: "decouple",
    label: "python-decouple",
    docs: "https://github.com/HBNetwork/python-decouple#usage",
    uses: ["decouple"],
    rules: [
      {
        id: "env",
        call: "config Config() AutoConfig()",
        from: "decouple",
        emit: setting(arg(0, "option"), lacksDefault),
      },
    ],
  },
];
