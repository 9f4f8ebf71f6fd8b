// Cases on which we agree with FileCheck-22. `;` between directives stands for a new line.
import { fileCheck, InvalidTestError, TestFailure } from "ods-ts/testing";
import { parseFileCheckFlags } from "../../runtime/cli/testing/file-check-flags.js";

export function verdict(checks, input, flags = []) {
  try {
    fileCheck(checks, input, parseFileCheckFlags(["checks", ...flags]).options);
    return "passes";
  } catch (error) {
    if (error instanceof TestFailure) return "fails";
    if (error instanceof InvalidTestError) return "is invalid";
    throw error;
  }
}

/** The checks, inputs that pass, inputs that fail, and flags. */
const MATCHING = [
  ["CHECK: a;CHECK: b", ["a b", "a\n\nb", "ab"], ["b a", "a", ""]],
  ["CHECK:  a \t b ", ["a b", "xa\t\tb"], ["ab", "a\nb"]],
  ["CHECK: a;CHECK-NEXT: b", ["a\nb", "a\r\nb"], ["a b\nb", "a\n\nb"]],
  ["CHECK: a;CHECK-SAME: b", ["a b"], ["a\nb", "b a"]],
  ["CHECK: a;CHECK-EMPTY:;CHECK-NEXT: b", ["a\n\nb"], ["a\nb", "a\n \nb", "a\n\n\nb"]],
  ["CHECK: a;CHECK-EMPTY:", ["a\n"], ["a", "a\nb\n"]],
  ["CHECK: a;CHECK-NOT: x;CHECK: b", ["x a b x"], ["a x b"]],
  ["CHECK-NOT: x", ["a"], ["a x", ""]],
  ["CHECK-NOT: x", ["", "a"], ["x"], ["--allow-empty"]],
  ["CHECK-COUNT-3: a;CHECK-NOT: a", ["a a\na"], ["a a", "aaaa"]],
  ["CHECK-DAG: a;CHECK-DAG: b;CHECK: c", ["b a c"], ["b c a"]],
  ["CHECK-DAG: ab;CHECK-DAG: b", ["ab b", "b ab"], ["ab"]],
  ["CHECK-DAG: a;CHECK-NOT: x;CHECK-DAG: b;CHECK-DAG: c", ["a c x b"], ["a x c b", "b a c"]],
  ["CHECK-LABEL: f;CHECK: a;CHECK-LABEL: g", ["f a g"], ["f g a g"]],
  ["CHECK-LABEL: f{{[0-9]}};CHECK-NOT: a;CHECK-LABEL: g", ["a f1 g a"], ["f1 a g"]],
  ["CHECK{LITERAL}: [[1, 2]] {{x}}", ["[[1, 2]] {{x}}"], ["[[1, 2]] x"]],
  ["CHECK: a;CHECK-NEXT{LITERAL}: [[b]]", ["a\n[[b]]"], ["a [[b]]"]],
  ["CHECK: %[[V:.+]] = a;CHECK: use %[[V]]{{$}}", ["%x.1 = a\nuse %x.1\n"], ["%x.1 = a\nuse %xy1", "%1 = a\nuse %12"]],
  ["CHECK: [[V:[a-z]+]] + [[V]]0", ["ab + ab0"], ["ab + cd0"]],
  ["CHECK: [[V:.]],;CHECK: [[V]] [[V:.]],;CHECK: =[[V]]", ["a, a b, =b"], ["a, a b, =a"]],
  ["CHECK: m[[[I:%[0-9]]]];CHECK: n[[[I]]]", ["m[%1] n[%1]"], ["m[%1] n[%2]"]],
  ["CHECK: {{\\[}}[1]]", ["[[1]]"], ["[1]]"]],
  ["CHECK: [[V:a|ab]];CHECK-NEXT: <[[V]]>", ["ab\n<ab>"], ["ab\n<a>"]],
  ["CHECK: {{a?(ab)?}};CHECK-NOT: b", ["ab"], ["abb"]],
  ["CHECK: x{{a|b}}y", ["xby"], ["xa", "by"]],
  ["CHECK: a{{.*}}b{{[^x]*}}c", ["a b c"], ["a\nb c", "ab\nc"]],
  ["CHECK: a{{[[:space:]]+}}b", ["a\n b"], ["ab"]],
  ["CHECK: <{{[]\\a-c-]+}}>", ["<]\\b->"], ["<d>"]],
  ["CHECK: <{{[[:punct:][:digit:]]+}}>", ["<1/`~>"], ["<a>"]],
  ["CHECK: <{{(a{2,3})}}>{{\\d}}", ["<aa>d"], ["<a>d", "<aa>1"]],
  ["CHECK: {{^}}a{{$}}", ["b\na\nc"], ["ba", "a "]],
  ["CHECK: é{{.*}}ü", ["é 😀 ü"], ["e ü"]],
  ["CHECK: r[[#N:]];CHECK: r[[#N+1]] r[[# N - 2]]", ["r9 r10 r7"], ["r9 r11 r7"]],
  ["CHECK: [[#%x,A:]],;CHECK: [[#A+0x10]] [[#%u,A]] [[#%X,A]]", ["ff, 10f 255 FF"], ["ff, 271 255 FF"]],
  ["CHECK: =[[#%d,A:]];CHECK: =[[#B:A+1]];CHECK: [[#A+B]] [[#]]", ["=-3 =-2 -5 7"], ["=-3 =-2 -5 x"]],
  [";CHECK: [[@LINE]] [[@LINE+2]] [[#@LINE-1]]", ["2 4 1"], ["1 3 0"]],
  ["COM: CHECK: x;RUN: CHECK: y;MY-CHECK: z;the CHECK below;CHECK: a", ["a"], ["x y z"]],
  ["A: a;B-NEXT: b;CHECK: c", ["a\nb"], ["a b c"], ["--check-prefixes=A,B"]],
  ["CHECK: a;CHECK-X: b;CHECK-X-NOT: c", ["a b"], ["a b c"], ["--check-prefix", "CHECK", "-check-prefix=CHECK-X"]],
  ["A: a", ["a"], ["b"], ["--check-prefixes=A,B", "--allow-unused-prefixes"]],
  ["CHECK: [[V]]", ["a.b"], ["axb"], ["-DV=a.b"]],
  ["CHECK: a x;CHECK: b", ["a x b"], ["x a x b", "a x b x"], ["--implicit-check-not=x"]],
  ["CHECK: a b", ["x\n a b \n"], ["a b c"], ["--match-full-lines"]],
  ["CHECK: a  b", ["a  b"], ["a b"], ["--strict-whitespace"]],
  ["CHECK: a", [" a"], ["a", "  a"], ["--strict-whitespace", "--match-full-lines"]],
  ["CHECK: ab{{c}}", ["ABC"], ["abd"], ["--ignore-case"]],
  ["CHECK: [[$V:.]];CHECK-LABEL: f;CHECK: [[$V]]", ["a f a"], ["a f b"], ["--enable-var-scope"]],
];

const INVALID = [
  ["nothing"],
  ["CHECK:"],
  ["CHECK-NEXT: a"],
  ["CHECK-DAG: a;CHECK-SAME: b"],
  ["CHECK: a;CHECK-EMPTY: b"],
  ["CHECK-COUNT-0: a"],
  ["CHECK: a;CHECK_NEXT: b"],
  ["CHECK: a;CHECK-NEXT-NOT: b"],
  ["CHECK-LABEL: [[V:a]]"],
  ["CHECK: [[V]]"],
  ["CHECK-NOT: [[V]]"],
  ["CHECK: [[1, 2]]"],
  ["CHECK: [[V:a"],
  ["CHECK: [[#N:]] [[#N]]"],
  ["CHECK: [[V:a]];CHECK: [[#V]]"],
  ["CHECK: [[#N:]];CHECK: [[#N-5]]"],
  ...["", "a", "(a", "a)", "[a", "*a", "a+?", "a|", "|a", "[b-a]", "[[:odd:]]", "a{300} "].map((regex) => [
    regex === "a" ? "CHECK: {{a" : `CHECK: {{${regex}}}`,
  ]),
  ["A: a", ["--check-prefixes=A,B"]],
  ["A: a", ["--check-prefixes=A,A"]],
  ["CHECK: [[V:a]];CHECK-LABEL: b;CHECK: [[V]]", ["--enable-var-scope"]],
];

const caseOf = (checks, input, flags, expected) => ({ checks: checks.replaceAll(";", "\n"), input, flags, expected });

export const fileCheckCases = [
  ...MATCHING.flatMap(([checks, passing, failing, flags = []]) => [
    ...passing.map((input) => caseOf(checks, input, flags, "passes")),
    ...failing.map((input) => caseOf(checks, input, flags, "fails")),
  ]),
  ...INVALID.map(([checks, flags = []]) => caseOf(checks, "a b a 1 1", flags, "is invalid")),
];
