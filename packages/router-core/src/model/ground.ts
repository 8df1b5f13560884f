/** A reason to consult Opus. Only the rules raise one; a reading never does. */
export const GROUNDS = ["architecture", "security", "repeated-failure", "asked", "release"] as const;
/** A reason to consult the architect. */
export type Ground = (typeof GROUNDS)[number];

/** Failures of one check in a row that suggest more effort, and that make a ground. */
export const STREAK_FOR_EFFORT = 2;
export const STREAK_FOR_GROUND = 3;
