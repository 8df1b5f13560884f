// Checked by `tsc`, and never run.
import { createJevClient } from "@evenhand/jev-client";
import { defineRouter } from "../src/index.ts";

const routes = { outage: "Is it down?", billing: "Is it about money?" };
const { route } = await defineRouter({ routes, fallback: "human" }).route("", { judge: createJevClient() });
route satisfies "outage" | "billing" | "human";
// @ts-expect-error: the fallback is among the routes
route satisfies "outage" | "billing";
// @ts-expect-error: a rule must name a route
defineRouter({ routes, fallback: "human", rules: { biling: /refund/ } });
