export type { Masked } from "./screen.ts";
export { findCredential, maskCredentials, maskDoubtful } from "./screen.ts";
export type { CredentialKind } from "./shapes.ts";
