export interface Product {
  label: string;
  /** What it keeps. */
  holds: "tables" | "channels" | "other";
  /** The last part of its images' names. */
  images: RegExp;
}

const product = (label: string, holds: Product["holds"], images: string): Product => ({
  label,
  holds,
  images: new RegExp(`^(${images})$`),
});

/** The databases, caches and brokers that are known by name. */
export const PRODUCTS: readonly Product[] = [
  product("PostgreSQL", "tables", "postgres|postgresql|postgis|timescaledb(-ha)?|pgvector"),
  product("MySQL", "tables", "mysql|mysql-server|mariadb|percona(-server)?"),
  product("SQL Server", "tables", "mssql-server(-linux)?|mssql/server|azure-sql-edge"),
  product("Oracle", "tables", "oracle-(xe|free)"),
  product("SQLite", "tables", "sqlite3?"),
  product("CockroachDB", "tables", "cockroach"),
  product("MongoDB", "tables", "mongo|mongodb|mongodb-community-server"),
  product("Cassandra", "tables", "cassandra|scylla"),
  product("ClickHouse", "tables", "clickhouse(-server)?"),
  product("DynamoDB", "tables", "dynamodb-local"),
  product("Redis", "channels", "redis|redis-stack(-server)?|valkey|keydb|dragonfly"),
  product("Kafka", "channels", "kafka|kafka-native|cp-kafka|cp-server|redpanda"),
  product("RabbitMQ", "channels", "rabbitmq"),
  product("NATS", "channels", "nats"),
  product("SQS", "channels", "elasticmq(-native)?"),
  product("Memcached", "other", "memcached"),
  product("Elasticsearch", "other", "elasticsearch|opensearch"),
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
