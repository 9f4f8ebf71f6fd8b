/** Of the same kind as `new Array(n)` with objects in it, so that V8 meets one kind of array wherever this stands in. */
export const emptyList = (): never[] => new Array<never>(1).fill(undefined as never).slice(1);
