// The entry of the plugin's `protect` feature: `omp plugin install '…[protect]'` loads it beside the main one.
import type { Omp } from "../host/omp.ts";

export default function turnProtectOn(omp: Omp): void {
  omp.events.emit("evenhand:protect-feature", undefined);
}
