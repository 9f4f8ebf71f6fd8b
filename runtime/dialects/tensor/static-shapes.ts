// What the compiler works out of the shapes that the builders give.

/** One `Item` for each entry of `Dims`. */
export type PerDim<Dims extends readonly unknown[], Item> = { -readonly [N in keyof Dims]: Item };

/** A shape with one unknown size for each entry of `Dims`. */
export type RankOf<Dims extends readonly unknown[]> = Extract<{ -readonly [N in keyof Dims]: number }, number[]>;

/** The shape that a list of sizes gives. A size that is a value is not known. */
export type ShapeOf<Sizes extends readonly unknown[]> = Extract<
  { -readonly [N in keyof Sizes]: Sizes[N] extends number ? Sizes[N] : number },
  number[]
>;

/** `Shape` less the dimensions in `Dropped`. It is any shape unless both lists are known. */
export type WithoutDims<Shape extends number[], Dropped extends readonly number[]> = Dropped extends readonly []
  ? Shape
  : number extends Shape["length"] | Dropped["length"] | Dropped[number]
    ? number[]
    : Shape extends [...infer Outer extends number[], infer Last extends number]
      ? [...WithoutDims<Outer, Dropped>, ...(Outer["length"] extends Dropped[number] ? [] : [Last])]
      : [];
