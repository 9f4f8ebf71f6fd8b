// The func dialect.

#ifndef FUNC_OPS_TD
#define FUNC_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
#endif

def Func_Dialect : Dialect {
  let name = "func";
  let cppNamespace = "::mlir::func";
  let summary = "Functions, calls and returns";
  let description = "Named functions over values of any type, called by name or through a value.";
  let hasConstantMaterializer = 1;
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

// One dictionary for each argument, and one for each result.
defvar Func_SignatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def FuncOp : Func_Op<"func", [
    IsolatedFromAbove, AutomaticAllocationScope, AffineScope, FunctionOpInterface,
    DeclareOpInterfaceMethods<Symbol, ["isDeclaration"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>
  ]> {
  let summary = "defines or declares a function";
  let description = [{
    The entry block's arguments are the function's parameters, and the body sees no value from outside. Without a body
    this is a declaration, which may not be public. Directly inside the body, the prefix `func.` can be left out.

    ```mlir
    func.func private @log(i32)
    func.func @twice(%n: i32) -> i32 {
      %sum = arith.addi %n, %n : i32
      return %sum : i32
    }
    ```
  }];
  let arguments = !con(
    (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility),
    Func_SignatureAttrs,
    (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def ReturnOp : Func_Op<"return", [Pure, Terminator, ReturnLike, HasParent<"FuncOp">]> {
  let summary = "leaves a function";
  let description = "Hands its operands to the caller. Their types are the result types of the function.";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def CallOp : Func_Op<"call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "calls a function by name";
  let description = [{
    `callee` names a `func.func` in the closest symbol table, whose type the operands and results repeat exactly.

    ```mlir
    func.func private @hypot(f32, f32) -> f32
    func.func @diagonal(%side: f32) -> f32 {
      %length = call @hypot(%side, %side) : (f32, f32) -> f32
      return %length : f32
    }
    ```
  }];
  let arguments = !con(
    (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands), Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

def ConstantOp : Func_Op<"constant", [
    Pure, ConstantLike, DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>
  ]> {
  let summary = "a function as a value";
  let description = [{
    The result has the type of the function named, and can be passed around or given to `func.call_indirect`.

    ```mlir
    func.func private @log(i32)
    %f = func.constant @log : (i32) -> ()
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
  let hasFolder = 1;
}

class Func_FollowsCallee<string summary, string values, string getter>
    : TypesMatchWith<summary, "callee", values, "::llvm::cast<::mlir::FunctionType>($_self)." # getter # "()">;

def CallIndirectOp : Func_Op<"call_indirect", [
    CallOpInterface,
    Func_FollowsCallee<"the arguments have the callee's input types", "callee_operands", "getInputs">,
    Func_FollowsCallee<"the results have the callee's result types", "results", "getResults">
  ]> {
  let summary = "calls a function value";
  let description = [{
    The type of `callee` fixes the types of the arguments and results.

    ```mlir
    %y = func.call_indirect %f(%x) : (f32) -> f32
    ```
  }];
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), Func_SignatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizeMethod = 1;
}

#endif // FUNC_OPS_TD
