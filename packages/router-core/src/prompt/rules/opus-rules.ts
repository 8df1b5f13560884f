// Work that calls for a review: security and architecture.
import { anyOf, indexByWord, oneOf } from "../patterns.ts";
import {
  asHead,
  gap,
  headsClause,
  headsSentence,
  phrase,
  qualifiers,
  SMALL_CHANGE,
  thenOnly,
  WORK_ON_IT,
  type Wording,
} from "./wording.ts";

const SECURITY_WORK = oneOf(`
  add|implement|build|set up|design|redesign|rewrite|rework|refactor|change|replace|fix|harden|tighten|rotate
  enforce|require|enable|audit|review|secure|migrate|integrate|introduce`);
const SECURITY_SUBJECT = oneOf(`
  oauth ?2?|oidc|openid connect|saml|sso|single sign-on|pkce|2fa|mfa|two-factor|passkeys?|webauthn|rbac
  role-based access|access control|authentication|authori[sz]ation|auth (?:flow|system|middleware|layer)
  (?:login|sign-in) flow|jwt (?:auth|validation|verification|signing)|password (?:hashing|reset)|refresh tokens?
  (?:signing|encryption) keys?|encryption|cors|content security policy|permissions? (?:model|checks?)|sandboxing`);
const MECHANISM = oneOf(`
  log-?in|sign-?in|auth|authentication|control|flows?|support|middleware|logic|checks?|layer|system|service|module|code|server
  providers?|integration|callbacks?|handlers?|handling|endpoints?|tokens?|keys?|rotation|headers?|config|configuration|setup
  polic(?:y|ies)|rules|roles|scopes|enrol+ment|registration|verification|bugs?|issues?|errors?|problems?|implementation`);
const ATTACK = oneOf(`
  xss|csrf|ssrf|(?:sql|command|shell|prompt) injections?|(?:path|directory) traversal|privilege escalation
  auth(?:entication|orization)? bypass|session (?:fixation|hijacking)|remote code execution|threat model
  security (?:audit|review|holes?|flaws?|vulnerabilit(?:y|ies))`);
const WEAKNESS =
  "vulnerabilit(?:y|ies)|vulns?|attacks?|holes?|bugs?|issues?|risks?|flaws?|vectors?|protection|tokens?|checks?|findings?|found|reported";
const OTHER_ACCESS =
  /\b(?:prior|pre|payment|card|travel|work|leave|purchase|return|medical|parental|sneaker|artwork|product|door|building)[ -](?:authori[sz]ation|authentication|access control)|\bsocial security\b/;

const STRANGER =
  "(?:any(?:one|body)|every(?:one|body)|any (?:user|visitor)|(?:anonymous|unauthenticated|logged[- ]out) (?:users?|visitors?|requests?)|guests?|people|users|me|you)";
const PROOF =
  "(?:(?:logging|signing|being (?:logged|signed)) in|(?:an? |any |a valid )?(?:auth|authentication|authenticating|authori[sz]ation|login|password|credentials|auth token))";
const SEES = "(?:see|read|view|edit|delete|access|download|open|expos(?:es|ing)|leak(?:s|ing)|returns|shows)";

export const SECURITY_RULES: readonly Wording[] = [
  {
    name: "security-work",
    signal: "security",
    cue: /auth|oidc|openid|saml|sso|sign[-i ]|pkce|[2m]fa|factor|pass[kw]|rbac|access control|based access|login flow|jwt|refresh token|encrypt|cors|security|permission|sandbox/,
    position: headsClause,
    pattern: phrase(`${SECURITY_WORK} ${qualifiers(3)}${SECURITY_SUBJECT}${asHead(MECHANISM)}`),
    unless: anyOf(SMALL_CHANGE, OTHER_ACCESS),
  },
  {
    name: "named-attack",
    signal: "security",
    cue: /xss|srf|injection|traversal|escalation|bypass|session [fh]|code execution|threat|security/,
    pattern: phrase(`${ATTACK}${asHead(WEAKNESS)}`),
    unless: anyOf(SMALL_CHANGE, OTHER_ACCESS),
    alongWith: WORK_ON_IT,
  },
  {
    name: "open-access",
    signal: "security",
    cue: /(?:without|with no) .{0,20}(?:log|sign|auth|pass|cred)|other \w+'|else's/,
    pattern: phrase(
      oneOf(`
        (?:(?:lets|letting|allows) ${STRANGER}|(?!you|me)${STRANGER} can|is (?:still )?(?:accessible|reachable|open|exposed)) ${gap(7)}(?:without|with no) ${PROOF}${asHead("required|needed|check")}
        (?:can|lets ${gap(2)}|(?=expos|leak|returns|shows))\\s?${SEES} (?:(?:an)?other (?:user|customer|tenant)(?:'s|s')|some(?:one|body) else's) (?:private |personal )?(?:data|accounts?|orders?|invoices?|records?|emails?|messages?|files?|documents?)`),
    ),
    unless: SMALL_CHANGE,
  },
];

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

export const STORES: string = FAMILIES.S.replace(/\s+/g, "|");
const FAMILY_OF = indexByWord(FAMILIES);
const NAME = /\b(?:(sql|spring|react|cosmos) (?:server|boot|native|db)|[a-z][a-z\d]*)\b/g;

/**
 * Overwrites each platform's name with its family's letter, at the same length: "koa to hono" is "FFF to FFFF".
 * A pattern that spelled the names out would take a tenth of a second to compile.
 */
export const withFamilies = (text: string): string =>
  text.replace(NAME, (name, firstOfTwo) => FAMILY_OF.get(firstOfTwo ?? name)?.repeat(name.length) ?? name);

const STRUCTURE = "(?:architecture|data model|domain model|(?:service|module) boundaries)";
const PLATFORM = "(?:monolith|microservices|backend|whole (?:app|system|stack)|entire (?:app|system|stack))";
const OTHER_ARCHITECTURE = /\b(?:landscape|interior|gothic|baroque|cpu|target|x86|arm64) architecture\b/;

const STORE = "S+";
const VERSION = "(?: v?\\d{1,2})?";
const SYSTEM =
  "(?:app|application|api|backend|frontend|server|service|services|project|code ?base|site|stack|system|database|db|everything)";
const MOVE =
  "(?:migrate|migrating|port|move|switch|convert|rewrite|transition|(?:plan|do|start) (?:a|the|our) (?:migration|move|switch))";
/** Both platforms are of one family. A language counts only for a whole system. */
const MOVES = oneOf(`
  ${MOVE} ${gap(4)}(?:([SFPC])\\1+${VERSION} (?:${SYSTEM} )?(?:over )?(?:to|->|→|in(?= F)) \\1+${VERSION}|to ([SFPC])\\2+ from \\2+|${SYSTEM} (?:from L+ to|in) L+)
  (?:replace|swap(?: out)?) ([SFPC])\\3+ (?:with|for) \\3+`);
const SMALL_OBJECT =
  /\b(?:function|method|snippet|query|queries|statement|file|component|script|test|line|example|regex|import|string|button|dropdown|env|url|row|record|tab|link|card)s?\b/;

const OR = "(?:,? or| vs| versus)";
const CHOOSE =
  "(?:should (?:i|we) (?:use|pick|choose|go with)|(?:would|do) you (?:use|pick|choose|recommend)|(?:choose|decide|pick) between|(?:which|what)(?:'?s| is) better[,:]?|is it better to use|do we want)";

export const ARCHITECTURE_RULES: readonly Wording[] = [
  {
    name: "design-structure",
    signal: "architecture",
    cue: /architect|model|boundaries|monolith|microservices|backend|whole|entire/,
    position: headsClause,
    pattern: phrase(
      oneOf(`
        (?:design|redesign|rethink|propose|rework|overhaul) ${qualifiers(4)}${STRUCTURE}${asHead("behind")}
        re-?architect|(?:split|break up|break|migrate|redesign) ${qualifiers(2)}${PLATFORM}${asHead("up|apart|architecture|app")}`),
    ),
    unless: anyOf(SMALL_CHANGE, OTHER_ARCHITECTURE),
  },
  {
    name: "migrate-platform",
    signal: "architecture",
    readsFamilies: true,
    cue: /(?:to|>|→|in|with|for) [SFPCL]/,
    position: headsClause,
    pattern: phrase(MOVES),
    followedBy: new RegExp(`^${asHead(SYSTEM)}`),
    unless: anyOf(SMALL_CHANGE, SMALL_OBJECT),
  },
  {
    name: "choose-store",
    signal: "architecture",
    readsFamilies: true,
    cue: /S,? (?:or|vs|versus|and) |(?:which|what) d(?:ata|b)/,
    position: headsSentence,
    pattern: phrase(
      oneOf(`
        ${CHOOSE} ${STORE}(?:, ${STORE}){0,3}(?:${OR}| and) ${STORE}${asHead("given")}
        ${STORE}(?:, ${STORE}){0,3}${OR} ${STORE}${thenOnly("for|here|as|which|what")}
        should (?:this|it|we|i|(?:the|our) \\w{1,20}) (?:go|live|be stored|store ${gap(3)}|keep ${gap(3)}) ?in ${STORE} or (?:in )?${STORE}
        (?:which|what) (?:database|db|data ?store) (?:should (?:i|we) (?:use|pick|choose)|(?:would|do) you (?:use|pick|recommend)|fits|is best)`),
    ),
    unless: anyOf(
      SMALL_CHANGE,
      /\b(?:either|both|whichever|supports?|supported|doesn'?t matter|is fine|tests?)\b/,
    ),
  },
];

/** Too weak to raise a ground, but it may outrank a bug, a search or a list of parts, so the reader must judge. */
export const HINT_OF_OPUS: RegExp = new RegExp(
  `\\b(?:${SECURITY_SUBJECT}|${ATTACK}|${STRUCTURE}|restructure|permissions?|passwords?|secrets|private keys?|pentest|(?:logged|signed) (?:in|out)|(?:some(?:one|body) else|another \\w{1,12})'s)\\b`,
);
