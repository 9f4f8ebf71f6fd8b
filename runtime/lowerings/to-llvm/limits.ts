/** An op on a vector of higher rank becomes a few ops for each row. With more rows than this, it is left alone. */
export const MAX_VECTOR_ROWS: number = 65_536;
