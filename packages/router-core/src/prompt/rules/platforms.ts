import { indexByWord } from "../patterns.ts";

/** What a system is built on. Test runners, linters and small libraries are swapped without a design. */
const FAMILIES = {
  // Stores and queues.
  S: `postgres postgresql pg mysql mariadb sqlite mongo mongodb dynamo dynamodb cassandra scylla scylladb redis memcached
    firestore firebase supabase cockroach cockroachdb clickhouse bigquery snowflake duckdb elasticsearch opensearch neo4j
    couchdb couchbase oracle mssql cosmos cosmosdb spanner influx influxdb timescale timescaledb pinecone pgvector qdrant
    s3 kafka rabbitmq sqs nats nosql sql`,
  // Frameworks.
  F: `express fastify koa hapi hono nest django flask fastapi rails sinatra laravel symfony spring quarkus gin actix axum
    phoenix react vue angular svelte sveltekit solid ember backbone jquery next nuxt remix astro gatsby flutter electron
    tauri uikit swiftui`,
  // Protocols, clouds and languages.
  P: "rest graphql grpc trpc soap",
  C: "aws gcp azure heroku cloudflare kubernetes k8s ecs lambda",
  L: "python ruby php java kotlin scala go golang rust elixir node typescript",
};

const FAMILY_OF = indexByWord(FAMILIES);
const NAME = /\b(?:(sql|spring|react|cosmos) (?:server|boot|native|db)|[a-z][a-z\d]*)\b/g;

/**
 * Overwrites each platform's name with its family's letter, at the same length: "koa to hono" is "FFF to FFFF".
 * A pattern that spelled the names out would take a tenth of a second to compile.
 */
export const withFamilies = (text: string): string =>
  text.replace(NAME, (name, firstOfTwo) => FAMILY_OF.get(firstOfTwo ?? name)?.repeat(name.length) ?? name);
