// Factorization and substitution, for each matrix of a batch.
import * as math from "ods-ts/dialects/math";
import * as hlo from "ods-ts/dialects/stablehlo";
import { atLeastSingle, convert } from "../emit/convert.js";
import { repeat, repeatOver } from "../emit/loops.js";
import { Scalar } from "../emit/scalar.js";
import { converted } from "../emit/structured.js";
import { Tensor } from "../emit/tensor.js";
import { type Rule, rule, type Translator } from "../translator.js";

const widened = (tensor: Tensor): Tensor => converted(tensor, atLeastSingle(tensor.element));

/** `start` less the sum of the first `count` terms. */
const less = (start: Scalar, count: Scalar, term: (n: Scalar) => Scalar): Scalar =>
  repeat(start.builder, { to: count }, [start], (n, [rest]) => [rest.sub(term(n))])[0];

/** The upper factor of a matrix is the transposed lower factor of its transpose, so only the positions differ. */
function cholesky({ a, lower }: hlo.CholeskyOp, translator: Translator): Tensor {
  const input = widened(translator.tensor(a));
  const { builder, shape, element } = input;
  const [factor] = repeatOver(
    builder,
    shape.slice(0, -1),
    [Tensor.filled(Scalar.of(builder, element, 0), shape)],
    (position, before) => {
      const [batch, [row]] = [position.slice(0, -1), position.slice(-1)];
      const at = (i: Scalar, j: Scalar): Scalar[] => [...batch, ...(lower ? [i, j] : [j, i])];
      return repeat(builder, { to: row.add(1) }, before, (column, [known]) => {
        const rest = less(input.at(at(row, column)), column, (n) =>
          known.at(at(row, n)).mul(known.at(at(column, n)).conj()),
        );
        const root = convert(rest.re().apply(math.SqrtOp), element);
        return [known.with(at(row, column), row.is("EQ", column).select(root, rest.div(known.at(at(column, column)))))];
      });
    },
  );
  return converted(factor, a.type.elementType);
}

/** Positions are swapped and mirrored so that the system always has a lower triangle on the left. */
function triangularSolve(op: hlo.TriangularSolveOp, translator: Translator): Tensor {
  const [a, b] = translator.tensors([op.a, op.b]).map(widened);
  const size = a.shape[a.rank - 1];
  const isSwapped = (op.transpose_a !== "NO_TRANSPOSE") === op.left_side;
  const mirrored = (n: Scalar): Scalar => (op.lower === isSwapped ? n.neg().add(size - 1) : n);
  const systems = b.shape.toSpliced(op.left_side ? -2 : -1, 1);
  const [solution] = repeatOver(a.builder, [...systems, size], [b], (position, [x]) => {
    const [batch, [system, row]] = [position.slice(0, -2), position.slice(-2)];
    const unknown = (n: Scalar): Scalar[] => [
      ...batch,
      ...(op.left_side ? [mirrored(n), system] : [system, mirrored(n)]),
    ];
    const factor = (column: Scalar): Scalar => {
      const entry = a.at([...batch, ...(isSwapped ? [column, row] : [row, column]).map(mirrored)]);
      return op.transpose_a === "ADJOINT" ? entry.conj() : entry;
    };
    const rest = less(x.at(unknown(row)), row, (n) => factor(n).mul(x.at(unknown(n))));
    return [x.with(unknown(row), op.unit_diagonal ? rest : rest.div(factor(row)))];
  });
  return converted(solution, op.b.type.elementType);
}

export const linearAlgebraRules: readonly Rule[] = [
  rule(hlo.CholeskyOp, cholesky),
  rule(hlo.TriangularSolveOp, triangularSolve),
];
