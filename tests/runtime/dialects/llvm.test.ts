import { expect } from "chai";
import { ModuleOp } from "../../../runtime/dialects/builtin/index.js";
import {
  buildCall,
  buildConstant,
  buildExtractValue,
  buildFunc,
  buildGEP,
  ConstantRangeAttr,
  gepIndices,
  GEPOp,
  isCompatibleType,
  isOpaqueStruct,
  isPackedStruct,
  literalStruct,
  llvm,
  LLVMArrayType,
  LLVMFuncOp,
  LLVMPointerType,
  LLVMStructType,
  LLVMVoidType,
  LoadOp,
  namedStruct,
  opaqueStruct,
  setStructBody,
  structFields,
  structName,
  UnreachableOp,
} from "../../../runtime/dialects/llvm/index.js";
import { findInvalidEntry } from "../../../runtime/dialects/llvm/layout-string.js";
import { ConditionallySpeculatable, FunctionOpInterface } from "../../../runtime/interfaces/index.js";
import {
  Builder,
  Context,
  DataLayout,
  f32,
  f64,
  i8,
  i32,
  i64,
  index,
  InvalidIRError,
  parseModule,
  parseType,
  printOperation,
  verify,
} from "../../../runtime/index.js";

const pointer = LLVMPointerType.get();
const messages = (operation) => verify(operation).diagnostics.map(({ message }) => message);

describe("the llvm dialect", () => {
  let context;
  beforeEach(() => (context = new Context([llvm])));
  const build = (bodyRegion) => ModuleOp.create(new Builder(context), { bodyRegion }).operation;

  describe("structs", () => {
    it("are equal by content if literal, and by name within a context if named", () => {
      expect(literalStruct([i32, pointer])).to.equal(parseType(context, "!llvm.struct<(i32, ptr)>"));
      expect(literalStruct([i32], { packed: true })).not.to.equal(literalStruct([i32]));
      expect(namedStruct(context, "__proto__", [i32])).to.equal(parseType(context, '!llvm.struct<"__proto__", (i32)>'));
      expect(namedStruct(context, "a")).not.to.equal(namedStruct(new Context([llvm]), "a"));
    });

    it("can get their fields late, and so refer to themselves", () => {
      const node = namedStruct(context, "node");
      expect([isOpaqueStruct(node), structFields(node), structName(node)]).to.deep.equal([true, [], "node"]);
      setStructBody(node, [i8, LLVMArrayType.get({ elementType: node, numElements: 0 })], { packed: true });
      expect([isOpaqueStruct(node), isPackedStruct(node), structFields(node).length]).to.deep.equal([false, true, 2]);
      expect(String(node)).to.equal('!llvm.struct<"node", packed (i8, array<0 x struct<"node">>)>');
    });

    it("refuse a second body, and fields that cannot be stored", () => {
      namedStruct(context, "a", [i32]);
      expect(() => namedStruct(context, "a", [i64])).to.throw(InvalidIRError, "different body");
      expect(() => opaqueStruct(context, "a")).to.throw(InvalidIRError, "cannot be opaque");
      expect(() => setStructBody(opaqueStruct(context, "b"), [])).to.throw(InvalidIRError, "declared opaque");
      expect(() => setStructBody(literalStruct([]), [])).to.throw(InvalidIRError, "literal struct");
      expect(() => literalStruct([LLVMVoidType.get()])).to.throw(InvalidIRError, "cannot have a field");
    });

    it("can be read again after a failure inside their body", () => {
      expect(() => parseType(context, '!llvm.struct<"a", (void)>')).to.throw("cannot have a field");
      expect(structFields(parseType(context, '!llvm.struct<"a", (i8)>') as LLVMStructType)).to.deep.equal([i8]);
    });

    it("stop being compatible if a late field is not", () => {
      const inner = namedStruct(context, "late");
      const outer = literalStruct([inner]);
      expect(isCompatibleType(outer)).to.equal(true);
      setStructBody(inner, [index]);
      expect(isCompatibleType(outer)).to.equal(false);
    });

    it("are refused where aliases double them past the limit", () => {
      const levels = Array.from({ length: 60 }, (_, n) => `!s${n + 1} = !llvm.struct<(!s${n}, !s${n})>`);
      expect(() => parseModule(context, ["!s0 = i8", ...levels].join("\n"))).to.throw("more than the limit");
    });

    it("are refused past the nesting limit", () => {
      const text = `!llvm.${"struct<(".repeat(5000)}${")>".repeat(5000)}`;
      expect(() => parseType(context, text)).to.throw("nested deeper than the limit");
    });
  });

  describe("data layout", () => {
    const cases: [type: string, size: number, abi: number, preferred: number][] = [
      ["ptr<3>", 8, 8, 8],
      ["ppc_fp128", 16, 16, 16],
      ["array<3 x i24>", 12, 4, 4],
      ["array<2 x i64>", 16, 4, 8],
      ["array<0 x ptr>", 0, 8, 8],
      ["struct<()>", 0, 1, 1],
      ["struct<(i8, i32, i8)>", 12, 4, 4],
      ["struct<(i8, i64)>", 12, 4, 4],
      ["struct<packed (i8, i32)>", 5, 1, 4],
      ['struct<"n", (i8, struct<(i16, ptr)>)>', 24, 8, 8],
    ];
    for (const [text, ...expected] of cases) {
      it(`measures ${text}`, () => {
        const [layout, type] = [new DataLayout(context), parseType(context, `!llvm.${text}`)];
        expect([layout.size(type), layout.abiAlignment(type), layout.preferredAlignment(type)]).to.deep.equal(expected);
      });
    }

    it("measures a shared part once", () => {
      let type = literalStruct([i8]);
      for (let level = 0; level < 40; level++) type = literalStruct([type, type]);
      expect(new DataLayout(context).size(type)).to.equal(2 ** 40);
      expect(isCompatibleType(type)).to.equal(true);
    });

    it("has no size for a struct that contains itself", () => {
      const type = parseType(context, '!llvm.struct<"a", (i8, struct<"a">)>');
      expect(() => new DataLayout(context).size(type)).to.throw(InvalidIRError, "contains itself");
    });

    it("knows the entries of a layout string", () => {
      const valid =
        "E m:x p:64:64 p1:32:32:32:32 pu1:64:64 p1(global):64:64 i8:8 v128:128:256 a:0 a0:0:64 n8:16 ni:1 S128 Fn32 A5 s0:64";
      const invalid =
        "ex m:q p:64 p:0:64 p:64:63 p:64:64:32 pu:64:64 p16777216:8:8 i8:16 i32 i32:0 i32:65536 a1:8 a:64:8 n0 n8: ni:0 S12 Fx8 A z";
      expect(findInvalidEntry(valid.replaceAll(" ", "-"))).to.equal(undefined);
      for (const entry of invalid.split(" ")) expect(findInvalidEntry(`e-${entry}`)).to.equal(entry);
    });
  });

  describe("builders", () => {
    it("make functions, calls, constants and addresses", () => {
      const pair = literalStruct([i32, f64]);
      const module = build((b) => {
        const log = buildFunc(b, { name: "log", inputs: [pointer], isVariadic: true, CConv: "fastcc" });
        buildFunc(b, { name: "second", inputs: [pointer, i64], result: f64, linkage: "internal" }, (b, base, at) => {
          const addr = buildGEP(b, base, pair, [at], "inbounds");
          const value = LoadOp.create(b, { addr, res: pair }).res;
          buildCall(b, log, buildGEP(b, addr, pair, [0, 1]), buildConstant(b, i8, -1), buildConstant(b, f32, 0.5));
          return buildExtractValue(b, value, [1]);
        });
        buildFunc(b, { name: "stop" }, (b) => void UnreachableOp.create(b));
      });
      const expected = `
        !pair = !llvm.struct<(i32, f64)>
        llvm.func fastcc @log(!llvm.ptr, ...)
        llvm.func internal @second(%base: !llvm.ptr, %at: i64) -> f64 {
          %addr = llvm.getelementptr inbounds %base[%at] : (!llvm.ptr, i64) -> !llvm.ptr, !pair
          %value = llvm.load %addr : !llvm.ptr -> !pair
          %field = llvm.getelementptr %addr[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
          %byte = llvm.mlir.constant(-1 : i8) : i8
          %half = llvm.mlir.constant(0.5 : f32) : f32
          llvm.call fastcc @log(%field, %byte, %half) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, i8, f32) -> ()
          %second = llvm.extractvalue %value[1] : !pair
          llvm.return %second : f64
        }
        llvm.func @stop() { llvm.unreachable }`;
      expect(messages(module)).to.deep.equal([]);
      expect(printOperation(module)).to.equal(printOperation(parseModule(context, expected).operation));
      expect(gepIndices(module.findAll(GEPOp)[1])).to.deep.equal([0, 1]);
    });

    it("refuse indices that lead nowhere or cannot be stored", () => {
      const inBody = (body) => () =>
        build((b) => void buildFunc(b, { name: "f", inputs: [pointer, literalStruct([i8])] }, body));
      expect(inBody((b, base) => buildGEP(b, base, i8, [2 ** 31]))).to.throw(InvalidIRError, "pass it as a value");
      expect(inBody((b, _, pair) => buildExtractValue(b, pair, [1]))).to.throw(InvalidIRError, "position [1]");
    });

    it("leave the rules of a type or an attribute made by `get` to the verifier", () => {
      const withInput = (type) => messages(build((b) => void buildFunc(b, { name: "f", inputs: [type] }))).join();
      expect(withInput(LLVMStructType.get({ body: [LLVMVoidType.get()], packed: false }))).to.contain(
        "cannot have a field",
      );
      expect(withInput(LLVMStructType.get({ body: [], packed: false, identity: {} }))).to.contain("namedStruct");
      const module = build(() => undefined);
      module.setAttribute("a.range", ConstantRangeAttr.get({ width: 8, lower: 0, upper: 200 }));
      expect(messages(module).join()).to.contain("not a signed integer of 8 bits");
    });
  });

  it("keeps a function variadic when its signature changes", () => {
    const [op] = parseModule(context, "llvm.func @f(i8, ...) -> i8").operation.findAll(LLVMFuncOp);
    expect(String(op.operation.as(FunctionOpInterface).cloneTypeWith([i32], []))).to.equal(
      "!llvm.func<void (i32, ...)>",
    );
  });

  it("hoists only the divisions that cannot trap", () => {
    const divisions = ["sdiv %x, %two", "sdiv %x, %minus", "sdiv %x, %x", "udiv %x, %minus", "udiv %x, %zero"];
    const { operation } = parseModule(
      context,
      `llvm.func @f(%x: i8) {
      %two = llvm.mlir.constant(2 : i8) : i8
      %minus = llvm.mlir.constant(-1 : i8) : i8
      %zero = llvm.mlir.zero : i8
      ${divisions.map((text) => `llvm.${text} : i8`).join("\n")}
      llvm.return
    }`,
    );
    const ops = operation.findAll(LLVMFuncOp)[0].body.entry.operations.slice(3, -1);
    const canHoist = ops.map((op) => op.as(ConditionallySpeculatable).getSpeculatability() === "Speculatable");
    expect(canHoist).to.deep.equal([true, false, false, true, false]);
  });

  it("needs a location on a call between functions with debug information", () => {
    const text = (location) => `llvm.func @f() {
      llvm.call @f() : () -> () loc(${location})
      llvm.return
    } loc(fused<#llvm.di_subprogram<name = "f">>["f.c":1:1])`;
    const check = (location) => messages(parseModule(context, text(location), { verify: false }).operation).join();
    expect(check("unknown")).to.contain("needs a location");
    expect(check('"f.c":2:1')).to.equal("");
  });
});
