import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { arg, codeOf, itemsOf, option } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, isFrom, namesOf, type Rule } from "../../rule.ts";
import { eachCall, wordsOf } from "../shared/conventions.ts";
import { basePathsOf, calleePathsOf, OWN_DJANGO } from "./dotted-names.ts";
import { PYTHON_FILE } from "./picks.ts";
import { methodOf } from "./views.ts";

// Django and REST framework call some of a class's methods by their names. The edge starts at the class.

const oneOf = (names: string): RegExp => new RegExp(`^(${namesOf(names).join("|")})$`);

const HOOKS: [base: RegExp, methods: RegExp][] = [
  [/^django\..*Form(Set)?$/, oneOf("clean clean_\\w+ full_clean")],
  [/^django\.forms\..*Field$/, oneOf("clean to_python validate prepare_value widget_attrs has_changed compress")],
  [
    /^django\.db\..*Field$/,
    oneOf("from_db_value to_python get_prep_value get_db_prep_\\w+ db_type deconstruct pre_save"),
  ],
  [/^django\.db\..*\.Model$/, oneOf("clean clean_fields validate_unique natural_key")],
  [/^django\.db\..*Manager$/, oneOf("get_queryset get_by_natural_key")],
  [
    /^django\.contrib\.admin\./,
    oneOf(`get_(queryset|urls|form|formset|fields|fieldsets|actions|inlines|readonly_fields|list_\\w+|search_\\w+|ordering)
      has_\\w+_permission save_(model|form|formset|related) delete_(model|queryset) formfield_for_\\w+ response_\\w+
      (add|change|changelist|delete|history)_view view_on_site lookups queryset`),
  ],
  [
    /^django\..*(View|Mixin)$/,
    oneOf(`setup dispatch form_valid form_invalid test_func handle_no_permission render_to_response
      get_(queryset|object|context_data|form|form_class|form_kwargs|initial|success_url|redirect_url|template_names)`),
  ],
  [/^django\.apps\./, oneOf("ready")],
  [/^django\.core\.management\./, oneOf("add_arguments handle handle_app_config handle_label")],
  [/^django\.utils\.deprecation\.MiddlewareMixin$/, oneOf("process_\\w+")],
  [/^django\.contrib\.(sitemaps|syndication)\b/, oneOf("items location lastmod title link description item_\\w+")],
  [
    /^rest_framework\..*(Serializer|Field)$/,
    oneOf("validate validate_\\w+ create update to_representation to_internal_value get_fields"),
  ],
  [
    /^rest_framework\..*(View|ViewSet|Mixin)$/,
    oneOf(`perform_\\w+ filter_queryset initial handle_exception
      get_(queryset|object|serializer|serializer_class|serializer_context|permissions|throttles|authenticators)`),
  ],
  [
    /^rest_framework\.(permissions|authentication|throttling|filters|renderers|parsers)\./,
    oneOf("has_permission has_object_permission authenticate allow_request filter_queryset render parse"),
  ],
];

const calling = (by: Code, target: Code | undefined): Detection[] =>
  target?.id && /^(method|function|property)$/.test(target.kind)
    ? [{ is: "link", kind: "call", by, to: { target }, name: target.name, at: placeOf(target) }]
    : [];

/** The model that an admin class is registered for, or that an inline names. */
const modelsOf = (admin: Code): Code[] =>
  codeOf([
    ...admin.decorators.flatMap(({ name, args }) => (name === "register" ? args.flat() : [])),
    ...admin.member("model"),
  ]);

/** An admin's columns and actions are its own methods, or else its model's. */
function listedByAdmin(admin: Code): (Code | undefined)[] {
  const listed = admin.fields.filter(({ name }) => /^(list_display|readonly_fields|actions)$/.test(name));
  return listed
    .flatMap(({ value }) => wordsOf(value))
    .map((name) => [admin, ...modelsOf(admin)].map((each) => methodOf(each, name)).find(Boolean));
}

/** `SerializerMethodField()` calls `get_<field>`, and a filter calls its `method`. */
function namedByFields(code: Code): (Code | undefined)[] {
  return code.fields.flatMap(({ name, value }) =>
    value
      .flatMap(({ calls }) => calls.slice(-1))
      .map((made) => {
        const isMethodField = made.name === "SerializerMethodField";
        const given = stringOf(isMethodField ? arg(0, "method_name")(made) : made.option("method"));
        return isMethodField || given ? methodOf(code, given ?? `get_${name}`) : undefined;
      }),
  );
}

const hooks: Emit<Code> = (code) => {
  const bases = basePathsOf(code);
  const patterns = HOOKS.filter(([base]) => bases.some((path) => base.test(path))).map(([, methods]) => methods);
  // A mixin with no base of its own cannot know that its method is a hook.
  const mixins = patterns.length > 0 ? code.ancestors.filter((each) => basePathsOf(each).length === 0) : [];
  const own = [code, ...mixins.filter(({ file }) => !OWN_DJANGO.test(file.path))].flatMap(({ members }) => members);
  return [
    ...own.filter((each) => patterns.some((pattern) => pattern.test(each.name)) && methodOf(code, each.name) === each),
    ...(isFrom(bases, "django.contrib.admin") ? listedByAdmin(code) : []),
    ...(isFrom(bases, ["rest_framework", "django_filters"]) ? namedByFields(code) : []),
  ].flatMap((target) => calling(code, target));
};

/** A receiver runs when the project's own signal is sent, and when Django sends one for its sender. */
const receiving: Emit<Site> = (site) => {
  if (!isFrom(calleePathsOf(site), "django")) return [];
  const isDecorator = site.name === "receiver";
  const [target] = isDecorator ? [site.decorates] : codeOf(arg(0, "receiver")(site));
  const signals: TracedValues = isDecorator ? itemsOf(arg(0, "signal")(site)) : site.receiver;
  const own = signals.flatMap(({ constant }) => constant ?? []);
  const senders = own.length > 0 ? own : codeOf(option("sender")(site));
  return senders.flatMap((by) => calling(by, target)).map((link) => ({ ...link, fallbacks: ["possible-link"] }));
};

export const hookRules: Rule[] = [
  { id: "hook", symbol: ({ kind }) => kind === "class", emit: hooks },
  { id: "signal", file: PYTHON_FILE, emit: eachCall("receiver connect", receiving) },
];
