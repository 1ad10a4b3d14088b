import type { Framework } from "../../rule.ts";
import { applicationRules, discoveredTasks } from "./django-apps.ts";
import { tagRules } from "./django-tags.ts";
import { urlNameRules } from "./django-url-names.ts";
import { hasOwnDjango } from "./dotted-names.ts";
import { hookRules } from "./hooks.ts";
import { jinjaRules } from "./jinja.ts";
import { namedCode } from "./named-code.ts";
import { templateRules } from "./templates.ts";

/** The rules that join code which no syntax joins. They find no routes, tables or channels. */
export const conventions: Framework[] = [
  namedCode,
  {
    id: "django",
    label: "Django",
    docs: "https://docs.djangoproject.com/en/stable/ref/applications/",
    uses: ["django", "rest_framework"],
    isPresent: hasOwnDjango,
    rules: [...applicationRules, ...urlNameRules, ...tagRules, ...hookRules],
  },
  {
    id: "templates",
    label: "Django or Jinja templates",
    docs: "https://jinja.palletsprojects.com/en/stable/templates/",
    uses: ["django", "flask", "quart", "jinja2", "starlette.templating", "fastapi.templating"],
    isPresent: hasOwnDjango,
    rules: templateRules,
  },
  {
    id: "jinja",
    label: "Jinja",
    docs: "https://flask.palletsprojects.com/en/stable/templating/",
    uses: ["flask", "quart", "jinja2", "starlette", "fastapi"],
    rules: jinjaRules,
  },
  {
    id: "celery",
    label: "Celery",
    docs: "https://docs.celeryq.dev/en/stable/django/first-steps-with-django.html",
    uses: ["celery"],
    rules: [{ id: "autodiscovery", call: "autodiscover_tasks", from: "celery", emit: discoveredTasks }],
  },
];
