import { advise } from "@evenhand/router-core";
import { loadBuiltinReader } from "@evenhand/router-core/node";

const reader = loadBuiltinReader(); // in process: no key, no download
const decision = await advise("Users can open each other's invoices by changing the id. Lock that down.", {
  reader,
});
console.log(decision.route, decision.source, decision.effect); // → opus reader notice
