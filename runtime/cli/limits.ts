/** The share of the heap that may be in use while the input is read. The rest is for verifying and printing it. */
export const MAX_HEAP_SHARE = 0.6;
/** The share of the heap that may be in use during a pass, once garbage is collected. */
export const MAX_PASS_HEAP_SHARE = 0.7;
/** The share of the heap at which garbage is collected to find that out. The gap keeps collections rare. */
export const COLLECTED_HEAP_SHARE = 0.8;
