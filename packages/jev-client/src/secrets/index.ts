export type { Masked } from "./credentials.ts";
export { findCredential, maskCredentials, maskDoubtful } from "./credentials.ts";
export type { CredentialKind } from "./scan.ts";
