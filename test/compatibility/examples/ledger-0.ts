import { createDigestKey, createMemoryStore, defineRecord, field, keyedDigest } from "@evenhand/ledger";

const asked = defineRecord({
  name: "asked",
  version: 1,
  shape: { prompt: field.digest(), model: field.token(), ms: field.millis() },
});
const store = createMemoryStore({ format: asked });
const prompt = keyedDigest("Fix the login", createDigestKey());
await store.append(asked.create({ prompt, model: "jev-1.14.0", ms: 212 }));
console.log((await store.readAll()).records.length); // → 1
