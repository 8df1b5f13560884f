/** Every way to tackle a task that the router can advise. */
export const ROUTES = ["direct", "scout", "delegate", "effort", "opus"] as const;
/** A way to tackle a task. */
export type Route = (typeof ROUTES)[number];

/** In priority order: the first that holds names the route. */
export const FEATURES = ["security", "architecture", "debugging", "search", "parallel"] as const;
/** Something about a task that calls for a route. */
export type Feature = (typeof FEATURES)[number];

export const ROUTE_OF_FEATURE: Readonly<Record<Feature, Route>> = {
  security: "opus",
  architecture: "opus",
  debugging: "effort",
  search: "scout",
  parallel: "delegate",
};

/** The route of the feature with the highest priority; `direct` for none. */
export function routeOfFeatures(features: readonly Feature[]): Route {
  const first = FEATURES.find((feature) => features.includes(feature));
  return first ? ROUTE_OF_FEATURE[first] : "direct";
}

export function mapFeatures<T>(valueFor: (feature: Feature, index: number) => T): Record<Feature, T> {
  const values = {} as Record<Feature, T>;
  for (const [index, feature] of FEATURES.entries()) values[feature] = valueFor(feature, index);
  return values;
}
