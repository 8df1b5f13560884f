// At every start OMP parses and rewrites each file that literal imports lead to, which costs a third of a second. So the
// entry holds nothing else, and reaches the rest by a computed URL.
const { bothJobs }: typeof import("./both-jobs.ts") = await import(
  new URL("./both-jobs.js", import.meta.url).href
);

export default bothJobs(() => import("@oh-my-pi/pi-ai"));
