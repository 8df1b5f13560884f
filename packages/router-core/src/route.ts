export const ROUTES = ["direct", "scout", "delegate", "effort", "opus"] as const;
export type Route = (typeof ROUTES)[number];

/** In priority order: the first that holds names the route. */
export const FEATURES = ["security", "architecture", "debugging", "search", "parallel"] as const;
export type Feature = (typeof FEATURES)[number];

export const ROUTE_OF_FEATURE: Readonly<Record<Feature, Route>> = {
  security: "opus",
  architecture: "opus",
  debugging: "effort",
  search: "scout",
  parallel: "delegate",
};

export function routeOfFeatures(features: readonly Feature[]): Route {
  const first = FEATURES.find((feature) => features.includes(feature));
  return first ? ROUTE_OF_FEATURE[first] : "direct";
}

export function mapFeatures<T>(valueFor: (feature: Feature, index: number) => T): Record<Feature, T> {
  const entries = FEATURES.map((feature, index) => [feature, valueFor(feature, index)]);
  return Object.fromEntries(entries) as Record<Feature, T>;
}
