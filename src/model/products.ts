export interface Product {
  label: string;
  /** What it keeps. */
  holds: "tables" | "channels" | "other";
  /** The last part of its images' names. */
  images: RegExp;
  /** The product whose clients it serves, as Valkey does those of Redis. */
  compatibleWith?: string;
}

const product = (label: string, holds: Product["holds"], images: string): Product => ({
  label,
  holds,
  images: new RegExp(`^(${images})$`),
});

/** A product, and those that are compatible with it, each by its label and images. */
const withCompatible = (original: Product, others: Record<string, string>): Product[] => [
  original,
  ...Object.entries(others).map(([label, images]) => ({
    ...product(label, original.holds, images),
    compatibleWith: original.label,
  })),
];

/** The databases, caches and brokers that are known by name. */
export const PRODUCTS: readonly Product[] = [
  product("PostgreSQL", "tables", "postgres|postgresql|postgis|timescaledb(-ha)?|pgvector"),
  ...withCompatible(product("MySQL", "tables", "mysql|mysql-server"), {
    MariaDB: "mariadb",
    Percona: "percona(-server)?",
  }),
  product("SQL Server", "tables", "mssql-server(-linux)?|mssql/server|azure-sql-edge"),
  product("Oracle", "tables", "oracle-(xe|free)"),
  product("SQLite", "tables", "sqlite3?"),
  product("CockroachDB", "tables", "cockroach"),
  product("MongoDB", "tables", "mongo|mongodb|mongodb-community-server"),
  ...withCompatible(product("Cassandra", "tables", "cassandra"), { ScyllaDB: "scylla" }),
  product("ClickHouse", "tables", "clickhouse(-server)?"),
  product("DynamoDB", "tables", "dynamodb-local"),
  ...withCompatible(product("Redis", "channels", "redis|redis-stack(-server)?"), {
    Valkey: "valkey",
    KeyDB: "keydb",
    Dragonfly: "dragonfly",
    Garnet: "garnet",
  }),
  ...withCompatible(product("Kafka", "channels", "kafka|kafka-native|cp-kafka|cp-server"), { Redpanda: "redpanda" }),
  product("RabbitMQ", "channels", "rabbitmq"),
  product("NATS", "channels", "nats"),
  product("SQS", "channels", "elasticmq(-native)?"),
  product("Memcached", "other", "memcached"),
  ...withCompatible(product("Elasticsearch", "other", "elasticsearch"), { OpenSearch: "opensearch" }),
  product("Neo4j", "other", "neo4j"),
  product("InfluxDB", "other", "influxdb"),
  product("MinIO", "other", "minio"),
  product("etcd", "other", "etcd"),
];

/** An image's name without its tag, digest or registry, any of which may hold a credential or a variable. */
export function imageName(written: string): string {
  const path = written.replace(/\$\{[^}:]*:?-([^}]*)\}/g, "$1").replace(/\$\{[^}]*\}/g, "");
  const parts = path
    .replace(/@sha256:.*$/, "")
    .replace(/:[^/]*$/, "")
    .split("/");
  return parts.at(-2) === "mssql" ? parts.slice(-2).join("/") : (parts.at(-1) ?? "");
}

export const productOf = (image: string): string | undefined =>
  PRODUCTS.find(({ images }) => images.test(image))?.label;

/** The product that code connects to when it uses this one: `Redis` for both Redis and Valkey. */
export const clientProductOf = (label: string | undefined): string | undefined =>
  PRODUCTS.find((each) => each.label === label)?.compatibleWith ?? label;
