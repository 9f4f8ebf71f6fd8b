// The types of the shape dialect, for tensor dialects that take or give them. Its ops are not bundled.

#ifndef MLIR_DIALECT_SHAPE_IR_SHAPEBASE_TD
#define MLIR_DIALECT_SHAPE_IR_SHAPEBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def ShapeDialect : Dialect {
  let cppNamespace = "::mlir::shape";
  let name = "shape";
  let summary = "Shapes as values that a program computes with";
  let useDefaultTypePrinterParser = true;
}

class Shape_Type<string stem, string keyword, string what = ""> : TypeDef<ShapeDialect, stem> {
  let summary = what;
  let mnemonic = keyword;
}

def Shape_SizeType : Shape_Type<"Size", "size", "one extent, or an error">;
def Shape_ShapeType : Shape_Type<"Shape", "shape", "a list of extents, or an error">;
def Shape_WitnessType : Shape_Type<"Witness", "witness", "evidence that a condition on shapes holds">;
def Shape_ValueShapeType : Shape_Type<"ValueShape", "value_shape", "a value paired with its shape">;

def Shape_ExtentTensorType : 1DTensorOf<[Index]>,
    BuildableType<"::mlir::RankedTensorType::get({::mlir::ShapedType::kDynamic}, $_builder.getIndexType())">;

def Shape_SizeOrIndexType : AnyTypeOf<[Index, Shape_SizeType]>;
def Shape_ShapeOrExtentTensorType : AnyTypeOf<[Shape_ExtentTensorType, Shape_ShapeType]>;
def Shape_ShapeOrSizeType : AnyTypeOf<[Shape_ShapeType, Shape_SizeType]>;
def Shape_AnyShapeOrSizeType : AnyTypeOf<[Shape_ShapeOrExtentTensorType, Shape_SizeOrIndexType]>;

#endif // MLIR_DIALECT_SHAPE_IR_SHAPEBASE_TD
