// The layouts of a convolution, as in `[b, 0, f]x[0, i, o]->[b, 0, f]`, and its window.
import { DenseElementsAttr, i64, type Parser, RankedTensorType } from "ods-ts";
import { range } from "ods-ts/authoring";
import { ConvDimensionNumbersAttr, type StablehloHooks } from "../../../../generated/dialects/stablehlo.js";
import { type Layout, layoutsOf } from "../rules/products.js";
import { fieldSyntax, formatIntegers, parseFields, parseIntegers } from "./fields.js";

type Directives = StablehloHooks["directives"];

/** `letters` has the name of the batch, and then that of the feature. */
function parseLayout(parser: Parser, letters: readonly [string, string]): Layout {
  const { position } = parser;
  const entries = parser.parseList("[", "]", () =>
    String(parser.parseOptionalKeyword(letters) ?? parser.parseInteger()),
  );
  const wanted = [...letters, ...range(Math.max(entries.length - 2, 0)).map(String)];
  const places = new Map(entries.map((entry, place) => [entry, place]));
  const [batch, feature, ...spatial] = wanted.map((name) => {
    const place = places.get(name);
    if (place === undefined) throw parser.error(`this layout lacks '${name}'`, position);
    return place;
  });
  return { batch, feature, spatial };
}

/** Undefined unless the layout names each dimension once. */
function formatLayout({ batch, feature, spatial }: Layout, letters: readonly string[]): string | undefined {
  const names = new Map([batch, feature, ...spatial].map((dim, n) => [dim, letters[n] ?? String(n - 2)]));
  const entries = range(spatial.length + 2).map((dim) => names.get(dim));
  return entries.includes(undefined) ? undefined : `[${entries.join(", ")}]`;
}

function parseLayouts(parser: Parser): ConvDimensionNumbersAttr {
  const input = parseLayout(parser, ["b", "f"]);
  parser.expect("x");
  const kernel = parseLayout(parser, ["o", "i"]);
  parser.expect("->");
  return convDimensions({ input, kernel, output: parseLayout(parser, ["b", "f"]) });
}

function convDimensions({
  input,
  kernel,
  output,
}: Record<"input" | "kernel" | "output", Layout>): ConvDimensionNumbersAttr {
  return ConvDimensionNumbersAttr.get({
    inputBatchDimension: input.batch,
    inputFeatureDimension: input.feature,
    inputSpatialDimensions: input.spatial,
    kernelInputFeatureDimension: kernel.feature,
    kernelOutputFeatureDimension: kernel.batch,
    kernelSpatialDimensions: kernel.spatial,
    outputBatchDimension: output.batch,
    outputFeatureDimension: output.feature,
    outputSpatialDimensions: output.spatial,
  });
}

function formatLayouts(dims: ConvDimensionNumbersAttr): string | undefined {
  const { input, kernel, output } = layoutsOf(dims);
  const [from, by, to] = [
    formatLayout(input, ["b", "f"]),
    formatLayout(kernel, ["o", "i"]),
    formatLayout(output, ["b", "f"]),
  ];
  return from && by && to && `${from}x${by}->${to}`;
}

const raw = fieldSyntax(ConvDimensionNumbersAttr, {
  inputBatchDimension: 0n,
  inputFeatureDimension: 0n,
  inputSpatialDimensions: [],
  kernelInputFeatureDimension: 0n,
  kernelOutputFeatureDimension: 0n,
  kernelSpatialDimensions: [],
  outputBatchDimension: 0n,
  outputFeatureDimension: 0n,
  outputSpatialDimensions: [],
});

export const convDimensionsSyntax: StablehloHooks["ConvDimensionNumbersAttr"] = {
  parse(parser) {
    parser.expect("<");
    if (parser.accept("raw")) return raw.parseRest(parser);
    const dims = parseLayouts(parser);
    parser.expect(">");
    return dims;
  },
  print(dims, printer) {
    const text = formatLayouts(dims);
    printer.write(text ? `<${text}>` : "<raw ");
    if (!text) raw.printRest(dims, printer);
  },
};

export const ConvolutionDimensions: Directives["ConvolutionDimensions"] = {
  parse: (parser) => [parseLayouts(parser)],
  print: (printer, _op, dims) => printer.write(formatLayouts(dims) ?? ""),
};

export const paddingAttr = (
  pairs: readonly (readonly (number | bigint)[])[],
): DenseElementsAttr<RankedTensorType<typeof i64>> =>
  DenseElementsAttr.get(RankedTensorType.get([pairs.length, 2], i64), pairs.flat());

function parsePair(parser: Parser): bigint[] {
  const { position } = parser;
  const pair = parseIntegers(parser);
  if (pair.length !== 2)
    throw parser.error("expected the padding before and after a dimension, as in [1, 1]", position);
  return pair;
}

export const WindowAttributes: Directives["WindowAttributes"] = {
  parse(parser) {
    let [stride, lhsDilation, rhsDilation]: (bigint[] | undefined)[] = [];
    let reverse: boolean[] | undefined;
    let pad: bigint[][] | undefined;
    parseFields(parser, "}", {
      stride: () => (stride = parseIntegers(parser)),
      pad: () => (pad = parser.parseList("[", "]", () => parsePair(parser))),
      lhs_dilate: () => (lhsDilation = parseIntegers(parser)),
      rhs_dilate: () => (rhsDilation = parseIntegers(parser)),
      reverse: () => (reverse = parseIntegers(parser).map(Boolean)),
    });
    return [stride, pad && paddingAttr(pad), lhsDilation, rhsDilation, reverse];
  },
  print(printer, _op, stride, padding, lhs_dilate, rhs_dilate, reverse) {
    const amounts = padding && [...padding.elements()].map(({ value }) => value);
    const pad = amounts && range(amounts.length >> 1).map((dim) => formatIntegers(amounts.slice(2 * dim, 2 * dim + 2)));
    const fields = Object.entries({ stride, pad, lhs_dilate, rhs_dilate, reverse });
    printer.write(fields.flatMap(([name, list]) => (list ? `${name} = [${list.join(", ")}]` : [])).join(", "));
  },
};
