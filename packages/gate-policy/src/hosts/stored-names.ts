/** Receipts were first stored by OMP's plugin. They keep its name in every host, so that one reader opens them all. */
export const RECEIPT_PREFIX = "omp-jev-gate-";
