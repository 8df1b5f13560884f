export { fieldsIn, withFields } from "./model/jsonc.ts";
