import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { DOMAIN_NAMES, type Domain } from "../model/categories.ts";
import { append, memoize } from "../model/collections.ts";
import type { Edge, SymbolRecord } from "../model/graph.ts";
import { codeEndOf, type Relation } from "../model/services.ts";
import { partsIn } from "../model/words.ts";

/** `names` count in paths, names and imports. `packages` are too ordinary as words, and count only in imports. */
const VOCABULARY: Record<Domain, { names: string; packages: string }> = {
  HTTP: {
    names: "http https wsgi asgi cookie cookies cors csrf graphql servlet webhook",
    packages:
      "requests httpx aiohttp urllib urllib3 flask werkzeug fastapi starlette tornado express fastify koa hono axios " +
      "undici gin chi fiber okhttp3 retrofit2 mvc guzzle rack sinatra faraday reqwest hyper axum actix rocket curl",
  },
  DB: {
    names: "db database sql sqlite sqlite3 mysql postgres postgresql mongo mongodb orm jdbc dao queryset",
    packages:
      "sqlalchemy psycopg psycopg2 asyncpg pymongo pymysql alembic peewee oracledb pg mysql2 prisma typeorm sequelize " +
      "knex mongoose drizzle gorm pgx sqlx hibernate jpa persistence mybatis entityframeworkcore npgsql dapper doctrine " +
      "eloquent pdo activerecord sequel diesel rusqlite",
  },
  AUTH: {
    names:
      "auth authn authz authenticate authentication authorize authorization oauth oauth2 jwt login logout password " +
      "passwords permission permissions credential credentials",
    packages: "passport jsonwebtoken authlib passlib devise pundit ldap saml keycloak",
  },
  FS: {
    names: "fs filesystem mkdir tempfile",
    packages: "pathlib shutil glob zipfile tarfile filepath ioutil fileutils pathname flysystem walkdir chokidar",
  },
  UI: {
    names: "ui gui widget widgets html css dialog template templates templatetags",
    packages: "react preact vue svelte angular jquery tkinter jinja2 swing javafx awt blazor twig erb egui yew",
  },
  CLI: {
    names: "cli argv",
    packages: "argparse optparse click typer commander yargs cobra pflag flag picocli clap thor",
  },
  NET: { names: "socket sockets websocket tcp udp dns grpc rpc ssh ftp", packages: "ws dgram netty tonic paramiko" },
  MSG: {
    names: "kafka amqp rabbitmq pubsub mqtt",
    packages: "celery kombu pika kafkajs amqplib bullmq nats sqs sarama jms masstransit sidekiq lapin rdkafka",
  },
  CACHE: { names: "cache caches caching memcached redis", packages: "ioredis pymemcache cachetools caffeine" },
  CRYPTO: {
    names: "crypto cryptography encrypt decrypt cipher hmac tls ssl",
    packages: "hashlib secrets bcrypt argon2 openssl nacl rustls sha2",
  },
  MAIL: { names: "mail mailer email smtp imap", packages: "smtplib nodemailer sendgrid lettre" },
  LOG: {
    names: "logger logging telemetry",
    packages: "log slog zap logrus winston pino slf4j log4j serilog monolog tracing opentelemetry prometheus sentry",
  },
  ASYNC: {
    names: "thread threads threading mutex semaphore concurrent concurrency",
    packages: "asyncio multiprocessing trio anyio tokio rayon futures",
  },
  PARSE: {
    names: "parser lexer tokenizer serializer serializers serialize deserialize json xml yaml toml csv",
    packages: "pickle serde jackson gson protobuf lxml nokogiri msgpack",
  },
  I18N: { names: "i18n l10n locale locales gettext translation", packages: "i18next" },
};

function lookUpBy(wordsOf: (entry: (typeof VOCABULARY)[Domain]) => string): (text: string) => Domain[] {
  const domainOf = new Map(
    DOMAIN_NAMES.flatMap((domain) =>
      wordsOf(VOCABULARY[domain])
        .split(" ")
        .map((word) => [word, domain] as const),
    ),
  );
  // Whole words too, or `EntityFrameworkCore` and `MySQL` would only be seen in pieces.
  return (text) => {
    const lower = text.toLowerCase();
    const words = lower === text ? partsIn(text) : [...partsIn(text), ...partsIn(lower)];
    return words.map((word) => domainOf.get(word)).filter((domain) => domain !== undefined);
  };
}

const RELATION_DOMAINS: Partial<Record<Relation["kind"], Domain>> = {
  "routes-to": "HTTP",
  consumes: "HTTP",
  publishes: "MSG",
  listens: "MSG",
};

const domainOfRelation = ({ kind, to }: Relation): Domain | undefined =>
  to.startsWith("table:") ? "DB" : RELATION_DOMAINS[kind];

const inOrder = (found: Domain[]): Domain[] =>
  found.length < 2 ? found : DOMAIN_NAMES.filter((domain) => found.includes(domain));

export interface Domains {
  /** From its path, the outside packages that it imports, and the endpoints, tables and channels that it touches. */
  ofModule(path: string): Domain[];
  /** From its file's path, its own name, and what it uses itself. */
  ofSymbol(symbol: SymbolRecord): Domain[];
}

export const domainFinder = perGraph((graph): Domains => {
  const { files, relations, roles } = graph;
  const { edgesIn, edgesFrom } = indexed(graph);
  const inName = memoize(lookUpBy(({ names }) => names));
  const inImport = memoize(lookUpBy(({ names, packages }) => `${names} ${packages}`));
  const isOutside = ({ scope }: Edge): boolean => scope === "external";
  const importsIn = (path: string): Edge[] => edgesIn(path).filter((edge) => edge.kind === "import" && isOutside(edge));

  const inferred = new Map<string, Domain[]>();
  const note = (id: string | undefined, file: string | undefined, domain: Domain | undefined): void => {
    if (id && file && domain) for (const key of [id, file]) append(inferred, key, domain);
  };
  for (const relation of relations) note(codeEndOf(relation), relation.codeFile, domainOfRelation(relation));
  for (const { role, target, targetFile } of roles) if (role === "ui") note(target, targetFile, "UI");

  // A word in the folder that holds everything tells no module from another.
  const everywhere = inName(files[0]?.path ?? "").filter(
    (domain) => files.length > 1 && files.every(({ path }) => inName(path).includes(domain)),
  );
  const inPath = memoize((path: string): Domain[] => inName(path).filter((domain) => !everywhere.includes(domain)));
  const ofImport = ({ to, name }: Edge): Domain[] => inImport(name ?? to);
  const ofUse = ({ to, kind, name = "" }: Edge): Domain[] => [
    ...inImport(to),
    ...(kind === "inherit" ? inName(name) : []),
  ];

  return {
    ofModule: (path) => inOrder([...inPath(path), ...importsIn(path).flatMap(ofImport), ...(inferred.get(path) ?? [])]),
    ofSymbol: ({ id, name, file }) =>
      inOrder([
        ...inPath(file),
        ...inName(name),
        ...edgesFrom(id).filter(isOutside).flatMap(ofUse),
        ...(inferred.get(id) ?? []),
      ]),
  };
});
