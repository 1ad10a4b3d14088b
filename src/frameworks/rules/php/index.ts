import type { Framework } from "../../rule.ts";
import { blade } from "./blade.ts";
import { dbal } from "./dbal.ts";
import { doctrine } from "./doctrine.ts";
import { eloquent } from "./eloquent.ts";
import { laravel } from "./laravel.ts";
import { slim } from "./slim.ts";
import { environment, mysqli, pdo } from "./standard.ts";
import { symfony } from "./symfony.ts";
import { pest, phpunit } from "./tests.ts";
import { twig } from "./twig.ts";

export const phpFrameworks: Framework[] = [
  laravel,
  symfony,
  slim,
  blade,
  twig,
  eloquent,
  doctrine,
  dbal,
  pdo,
  mysqli,
  environment,
  phpunit,
  pest,
];
