// The classes, functions and attached interfaces that are known without hooks, against MLIR's own verdicts.
import { expect } from "chai";
import { join } from "node:path";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { func } from "ods-ts/dialects/func";
import { llvm } from "ods-ts/dialects/llvm";
import { includeFolder } from "../support/installed-dialects.js";
import { mlirOpt } from "../support/ir-fixtures.js";
import { generatedProject } from "../support/user-project.js";

const FILES = `Async/IR/AsyncOps Bufferization/IR/BufferizationOps EmitC/IR/EmitC GPU/IR/GPUOps OpenACC/OpenACCOps
  OpenMP/OpenMPOps PDL/IR/PDLOps PDLInterp/IR/PDLInterpOps SMT/IR/SMT SparseTensor/IR/SparseTensorOps
  SPIRV/IR/SPIRVOps Tosa/IR/TosaOps Transform/IR/TransformOps Transform/IR/TransformTypes`.split(/\s+/);

const image = (element, dim, sampling, use) =>
  `!spirv.image<${element}, ${dim}, NoDepth, NonArrayed, ${sampling}, ${use}, Unknown>`;
const IMAGES = [
  image("f32", "Dim2D", "SingleSampled", "NoSampler"),
  image("f32", "Dim2D", "MultiSampled", "NeedSampler"),
  image("i32", "Cube", "SingleSampled", "NeedSampler"),
  image("f32", "Buffer", "SingleSampled", "SamplerUnknown"),
  image("f32", "SubpassData", "SingleSampled", "NoSampler"),
];
const SAMPLED = IMAGES.slice(0, 3).map((each) => `!spirv.sampled_image<${each}>`);
const sparse = (dimension) => `#sparse_tensor.encoding<{ map = (${dimension}) -> (d : compressed) }>`;
const list = (text) => text.trim().split(/\s*[;\n]\s*/);

const SCALARS = list("i1; i8; si8; ui16; i24; i32; i64; i128; index; f16; bf16; f32; f64; f80; tf32; none");
const CONTAINERS = list(`complex<f32>; vector<4xf32>; vector<4xi1>; vector<2x2xf32>; vector<2x2xi1>; vector<[4]xf32>
  vector<4xi32>; tensor<f32>; tensor<4xf32>; tensor<4xi32>; tensor<?xf32>; tensor<*xf32>; tensor<4xi24>; tuple<>
  memref<f32>; memref<4xf32>; memref<?xf32>; memref<*xf32>; tuple<i32, f32>; tuple<i32, tuple<f80>>; (i32) -> i32`);
const PDL = list("!pdl.value; !pdl.type; !pdl.operation; !pdl.range<value>; !pdl.range< type >; !pdl.range<operation>");
const POINTERS = list(`!spirv.ptr<i32, Workgroup>; !spirv<ptr<i64, Workgroup>>; !spirv.ptr< f32 , Function>
  !spirv.ptr<!spirv.struct<(i32 [0], f32 [4])>, Uniform>; !spirv.ptr<!spirv.ptr<i32, Function>, Function>`);
const MATRICES = list(`!spirv.matrix<4 x vector<4xf32>>; !spirv.matrix<4xvector<4xf16>>
  !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>; !spirv.coopmatrix<8 x 16 x i32, Subgroup, MatrixAcc>
  !gpu.mma_matrix<16x16xf16, "AOp">; !gpu.mma_matrix<16x16xf32, "COp">; !gpu.mma_matrix<16x16xsi8, "AOp">`);
const SMT = list(`!smt.bool; !smt.int; !smt.bv<4>; !smt.array<[!smt.int -> !smt.bool]>; !smt.sort<"s">
  !smt.func<(!smt.int) !smt.bool>`);
const TYPES = [
  ...[SCALARS, CONTAINERS, PDL, POINTERS, MATRICES, SMT, IMAGES, SAMPLED].flat(),
  ...list(`!llvm.ptr; !llvm.ptr<1>; !llvm.array<2 x i32>; !async.token; !async.value<f32>; !tosa.shape<2>; !tosa.shape<4>
    !transform.any_op; !transform.any_value; !acc.data_bounds_ty; !omp.map_bounds_ty
    !gpu.async.token; !gpu.sparse.dntensor_handle; !gpu.sparse.spmat_handle; !gpu.sparse.spgemmop_handle
    !spirv.array<4 x f32, stride=4>; !spirv.rtarray<f32>; !spirv.struct<(i32, i32)>; !spirv.arm.tensor<2x3xi8>
    !emitc.opaque<"T">; !emitc.size_t; !emitc.ssize_t; !emitc.ptrdiff_t; !emitc.lvalue<i32>; !emitc.ptr<i32>
    !emitc.ptr<i24>; !emitc.ptr<!emitc.ptr<f80>>; !emitc.ptr<!emitc.array<2xi8>>; !emitc.array<2x3xf32>
    !emitc.array<2x!emitc.ptr<i24>>; tuple<!emitc.array<2xi8>>; tensor<2x!emitc.array<2xi8>>; tensor<2x!emitc.size_t>
    tensor<8xf32, "dense">; tensor<8xf32, ${sparse("d")}>; tensor<8xf32, ${sparse("d : #sparse_tensor<slice(1, 8, 2)>")}>
    !sparse_tensor.storage_specifier<${sparse("d")}>`),
];

const FEW = list("i32; i64; f16; f32; si8; vector<4xf32>");
const SHAPED = CONTAINERS.filter((type) => /^(tensor|memref)/.test(type));
const VECTORS = ["f32", "i1", ...CONTAINERS.filter((type) => type.startsWith("vector"))];

/** An op's name, its operand and result types, its properties, and the types to try for A and for B. */
const PROBES = [
  ["acc.atomic.write", "A, f32", ""],
  ["acc.declare_exit", "A", "", "operandSegmentSizes = array<i32: 0, 1>"],
  ["omp.threadprivate", "A", "A"],
  ["async.runtime.load", "A", "B", "", TYPES, ["f32", "i32"]],
  ["bufferization.to_tensor", "A", "tensor<4xf32>"],
  ["bufferization.to_tensor", "memref<4xf32>", "A"],
  ["bufferization.to_buffer", "A", "B", "", SHAPED, SHAPED],
  ["emitc.bitwise_not", "A", "i32"],
  ["emitc.rem", "A, i32", "i32"],
  ["emitc.mul", "A, i32", "i32"],
  ["gpu.wait", "A", ""],
  ["gpu.destroy_dn_tensor", "A", ""],
  ["gpu.destroy_sp_mat", "A", ""],
  ["gpu.spgemm_destroy_descr", "A", ""],
  ["gpu.subgroup_mma_constant_matrix", "B", "A", "", MATRICES, FEW],
  ["pdl_interp.extract", "A", "B", "index = 0 : i32", PDL, PDL],
  ["pdl_interp.get_value_type", "A", "B", "", PDL, PDL],
  ["pdl_interp.get_users", "A", "!pdl.range<operation>"],
  ["smt.declare_fun", "", "A"],
  ["smt.eq", "A, A", "!smt.bool"],
  ["sparse_tensor.number_of_entries", "A", "index"],
  ["sparse_tensor.slice.offset", "A", "index", "dim = 0 : index"],
  ["spirv.Undef", "", "A"],
  ["spirv.CompositeExtract", "A", "f32", "indices = [0 : i32]"],
  ["spirv.FNegate", "A", "A"],
  ["spirv.SNegate", "A", "A"],
  ["spirv.IsNan", "A", "B", "", VECTORS, VECTORS],
  ["spirv.IAddCarry", "i32, i32", "A"],
  ["spirv.ConvertPtrToU", "A", "i32"],
  ["spirv.Transpose", "A", "A"],
  ["spirv.MatrixTimesVector", "A, B", "B", "", MATRICES, ["vector<4xf32>", "vector<4xf16>"]],
  [
    "spirv.AtomicIIncrement",
    "A",
    "B",
    "memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>",
    POINTERS,
    FEW,
  ],
  ["spirv.ImageQuerySize", "A", "i32"],
  ["spirv.Image", "A", "B", "", [...SAMPLED, "i32"], IMAGES],
  ["spirv.ImageWrite", "A, vector<2xi32>, B", "", "", IMAGES, FEW],
  ["spirv.ImageDrefGather", "A, vector<4xf32>, f32", "B", "", SAMPLED, ["vector<4xf32>", "vector<4xi32>"]],
  [
    "tosa.resize",
    "tensor<?x?x?x?xf32>, A, !tosa.shape<2>, !tosa.shape<2>",
    "tensor<?x?x?x?xf32>",
    "mode = #tosa.resize_mode<BILINEAR>",
  ],
  ["transform.print", "A", "", "", [...PDL, ...FEW, "!transform.any_op", "!transform.any_value"]],
];

function program([name, operands, results, properties], a, b) {
  const fill = (type) => (type === "A" ? a : type === "B" ? b : type);
  const types = operands === "" ? [] : operands.split(", ").map(fill);
  const values = types.map((_, index) => `%a${index}`);
  const op = `"${name}"(${values}) ${properties ? `<{${properties}}>` : ""} : (${types}) -> (${fill(results)})`;
  return `func.func @f(${types.map((type, index) => `${values[index]}: ${type}`)}) { ${op} func.return }`;
}

/** MLIR's first error for each one-line program, if it has one. */
function mlirErrors(programs) {
  const { stderr } = mlirOpt(["--split-input-file", "--allow-unregistered-dialect"], programs.join("\n// -----\n"));
  expect(stderr).not.to.contain("Stack dump");
  const errors = [...stderr.matchAll(/^<stdin>:(\d+):\d+: error: (.*)/gm)];
  return programs.map((_, index) =>
    errors
      .filter(([, line]) => Number(line) === 2 * index + 1)
      .map(([, , text]) => text)
      .join("\n"),
  );
}

const DECLARED_RULE = /#\d+ must be |failed to verify that |failed to satisfy constraint/;

describe("the C++ of MLIR's dialects that needs no hook", () => {
  let project, context;
  before(async function () {
    this.timeout(600_000);
    const include = includeFolder();
    const inputs = FILES.map((path) => join(include, "mlir/Dialect", `${path}.td`));
    project = generatedProject("known-cpp", { inputs, includes: [include] });
    const dialects = (await project.load("generated/index.ts")).default;
    context = new ods.Context([builtin, func, llvm, ...dialects], { allowUnregistered: true });
  });

  /** Each program that MLIR accepts is accepted, and each that breaks a rule of the .td is rejected. */
  function expectSameVerdicts(programs) {
    const errors = mlirErrors(programs);
    const rejected = programs.map(
      (text) => ods.verify(ods.parseModule(context, text, { verify: false })).diagnostics.length > 0,
    );
    const wrong = programs.flatMap((text, index) =>
      (rejected[index] ? errors[index] === "" : DECLARED_RULE.test(errors[index])) ? `${text}\n${errors[index]}` : [],
    );
    expect(wrong.slice(0, 3).join("\n")).to.equal("");
    expect(rejected).to.include.members([true, false]);
  }

  it("is tried on types that MLIR reads", () => {
    expect(mlirErrors(TYPES.map((type) => `func.func private @f(${type})`)).filter(Boolean)).to.eql([]);
  });

  for (const probe of PROBES) {
    const [name, operands, results, , first = TYPES, second = [""]] = probe;
    it(`judges ${name} : (${operands}) -> (${results})`, () => {
      expectSameVerdicts(first.flatMap((a) => second.map((b) => program(probe, a, b))));
    });
  }

  it("judges attributes", () => {
    const attributes = list(`1 : i32; unit; #spirv.vce<v1.0, [Shader], []>; #nvvm.target; #rocdl.target; #xevm.target
      #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>; #gpu.select_object<0>`);
    const models = "addressing_model = #spirv.addressing_model<Logical>, memory_model = #spirv.memory_model<GLSL450>";
    expectSameVerdicts(
      attributes.map((value) => `"spirv.module"() <{${models}, vce_triple = ${value}}> ({^b:}) : () -> ()`),
    );
    const targets = attributes.filter((value) => !value.startsWith("#spirv.vce"));
    expectSameVerdicts(
      targets.map((value) => `"gpu.module"() <{sym_name = "m", targets = [${value}]}> ({^b:}) : () -> ()`),
    );
  });

  it("judges where an op stands", () => {
    const places = [
      (op) => `builtin.module { ${op} }`,
      (op) => `func.func @f() { ${op} func.return }`,
      (op) => `func.func @f() { builtin.module { ${op} } func.return }`,
      (op) => `func.func @f() { "some.op"() ({ ${op} "some.end"() : () -> () }) : () -> () func.return }`,
      (op) => `"some.op"() ({ ${op} "some.end"() : () -> () }) : () -> ()`,
    ];
    for (const op of [
      '"spirv.FunctionCall"() <{callee = @f}> : () -> ()',
      '"spirv.SpecConstant"() <{sym_name = "c", default_value = 1 : i32}> : () -> ()',
    ]) {
      expectSameVerdicts(places.map((place) => place(op)));
    }
  });

  // MLIR cannot read the generic form of a graph, so it is asked about the custom one.
  it("judges whether an op stands in a graph", () => {
    const tensor = "!spirv.arm.tensor<2xi8>";
    const constant = `%t = "spirv.ARM.GraphConstant"() <{graph_constant_id = 0 : i32}> : () -> ${tensor}`;
    const body = `{ ${constant} "spirv.ARM.GraphOutputs"(%t) : (${tensor}) -> () }`;
    expect(mlirErrors([`spirv.ARM.Graph @g() -> ${tensor} ${body}`])).to.eql([""]);
    const graph = `"spirv.ARM.Graph"() <{sym_name = "g", function_type = () -> ${tensor}}> (${body}) : () -> ()`;
    expect(() => ods.parseModule(context, graph)).not.to.throw();
    expectSameVerdicts([`func.func @f() { ${constant} func.return }`, "func.func private @f()"]);
  });

  it("reads and prints !pdl.range and !async.value as MLIR does", () => {
    const text = "func.func private @f(!pdl.range< value >, !pdl<range<type>>, !async.value< memref<2 x f32> >)";
    expect(ods.printOperation(ods.parseModule(context, text)).trim()).to.equal(mlirOpt([], text).stdout.trim());
  });

  it("builds an op whose result is a type that only C++ defines", async () => {
    const { SpGEMMCreateDescrOp } = await project.load("generated/dialects/gpu.ts");
    const op = SpGEMMCreateDescrOp.create(new ods.Builder(context), {});
    expect(op.desc.type).to.equal(ods.parseType(context, "!gpu.sparse.spgemmop_handle"));
  });
});
