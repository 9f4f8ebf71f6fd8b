!ptr = !ptr.ptr<#ptr.generic_space>

// Adding zero to a pointer gives that pointer, so the op folds away.
func.func @stay_put(%start: !ptr) -> !ptr {
  %nothing = arith.constant 0 : i64
  %same = ptr.ptr_add %start, %nothing : !ptr, i64
  return %same : !ptr
}

// Adding four zeros gives four pointers. The base has another type
// than the result and cannot take its place, so the op stays.
func.func @fan_out(%start: !ptr) -> vector<4x!ptr> {
  %zeros = arith.constant dense<0> : vector<4xi64>
  %lanes = ptr.ptr_add %start, %zeros : !ptr, vector<4xi64>
  return %lanes : vector<4x!ptr>
}
