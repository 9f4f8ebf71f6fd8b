import { expect } from "chai";
import fc from "fast-check";
import { DenseResourceElementsAttr, StringAttr } from "../../../runtime/core/attributes/index.js";
import { Context } from "../../../runtime/core/ir/context.js";
import { DiagnosticError, Parser } from "../../../runtime/core/syntax/index.js";
import {
  MAX_AFFINE_DEPTH,
  MAX_ALIAS_EXPANSION,
  MAX_INTEGER_LENGTH,
  MAX_NESTING,
} from "../../../runtime/core/syntax/limits.js";
import { DYNAMIC, f32, i8, TupleType } from "../../../runtime/core/types/index.js";
import { parseAttribute, parserOf, refusal } from "./parse.js";
import { INVALID, VALID } from "./snippets.js";

describe("reading and printing builtin syntax", () => {
  for (const [input, printed = input] of VALID) {
    it(`prints ${input.slice(0, 70)}`, () => {
      const attribute = parseAttribute(input);
      expect(String(attribute)).to.equal(printed);
      const hasIdentity = /distinct|dense_resource/.test(input);
      expect(parseAttribute(printed) === attribute).to.equal(!hasIdentity);
    });
  }

  for (const [input, column, message] of INVALID) {
    it(`refuses ${input}`, () => {
      expect(refusal(() => parseAttribute(input)))
        .to.contain(`input:1:${column}: error: `)
        .and.contain(message);
    });
  }

  it("gives a value or a diagnostic for damaged text", () => {
    const snippet = fc.constantFrom(...VALID.map(([input]) => input));
    const property = fc.property(snippet, snippet, fc.nat(40), fc.nat(40), (head, tail, cut, resume) => {
      try {
        const printed = String(parseAttribute(head.slice(0, cut) + tail.slice(resume)));
        expect(String(parseAttribute(printed))).to.equal(printed);
      } catch (error) {
        expect(error).to.be.instanceOf(DiagnosticError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("Parser", () => {
  it("reads the pieces of custom syntax", () => {
    const parser = parserOf('step "a b" -12 0x3FF0000000000000 @"f g" (i8, f32) {b, a = 1} -> 2x?x3 end');
    expect(parser.accept("ste")).to.equal(false);
    expect(parser.parseOptionalKeyword(["to"])).to.equal(undefined);
    expect(parser.parseOptionalType()).to.equal(undefined);
    expect(parser.parseOptionalAttribute()).to.equal(undefined);
    expect(parser.parseKeyword(["to", "step"])).to.equal("step");
    expect(parser.parseKeywordOrString()).to.equal("a b");
    expect(parser.parseInteger()).to.equal(-12n);
    expect(parser.parseFloat()).to.equal(1);
    expect(parser.parseSymbolName()).to.equal("f g");
    expect(parser.parseFunctionResultTypes()).to.have.ordered.members([i8, f32]);
    expect([...parser.parseAttributeDictionary().keys()]).to.deep.equal(["b", "a"]);
    parser.expect("->");
    expect(parser.parseDimensionList({ trailingX: false })).to.deep.equal([2, DYNAMIC, 3]);
    expect(parser.at("end")).to.equal(true);
  });

  it("leaves a colon alone when the type is known, or after a symbol", () => {
    const parser = parserOf("3 : @a : i8");
    expect(String(parser.parseAttribute(i8))).to.equal("3 : i8");
    parser.expect(":");
    expect(String(parser.parseAttribute())).to.equal("@a");
    expect(parser.at(":")).to.equal(true);
  });

  it("resolves aliases", () => {
    const parser = parserOf("tensor<2x!real, #tag>");
    parser.typeAliases.set("real", f32);
    parser.attributeAliases.set("tag", StringAttr.get("t"));
    expect(String(parser.parseType())).to.equal('tensor<2xf32, "t">');
  });

  it("refuses a dialect that is not loaded unless that is allowed", () => {
    expect(refusal(() => parserOf("!a.b", new Context()).parseType())).to.contain("'a', which is not loaded");
  });

  it("gives a dialect exactly the body of its type", () => {
    const parseType = (parser: Parser) => {
      parser.expect("list");
      return TupleType.get(parser.at("<") ? parser.parseList("<", ">", () => parser.parseType()) : []);
    };
    const context = Object.assign(new Context(), { dialect: () => ({ parseType }) });
    expect(String(parserOf("!a<list<!a.list, i8>>", context).parseType())).to.equal("tuple<tuple<>, i8>");
    const spaced = parserOf("!a.list <i8>", context);
    expect(String(spaced.parseType())).to.equal("tuple<>");
    expect(spaced.at("<")).to.equal(true);
    expect(refusal(() => parserOf("!a<list more>", context).parseType())).to.contain("1:9: error: expected the end");
  });

  it("keeps the resources of two sources apart", () => {
    const context = new Context();
    const read = () => parserOf("dense_resource<w> : tensor<1xi8>", context).parseAttribute();
    const names = [read(), read()].map((attribute) => (attribute as DenseResourceElementsAttr).resource.name);
    expect(names).to.deep.equal(["w", "w_1"]);
  });

  it("places errors alike with CRLF and a byte order mark, and counts columns in bytes", () => {
    const text = '[ // é\n"é", ?]';
    for (const variant of [text, `\ufeff${text.replace("\n", "\r\n")}`]) {
      const parser = new Parser(new Context(), { name: "f", text: variant, firstLine: 10 });
      expect(refusal(() => parser.parseAttribute())).to.contain("f:11:7: error");
    }
    expect(refusal(() => parseAttribute("\ufeff?"))).to.contain("input:1:1: error");
  });

  it("reports what is missing at the end of its line", () => {
    expect(refusal(() => parseAttribute("[1\n\n2]"))).to.contain("input:1:3: error: expected ',' or ']'");
  });
});

describe("the limits of the text form", () => {
  const NESTINGS = [
    ["", "[", "1", "]", ""],
    ["", "{a = ", "1", "}", ""],
    ["", "tuple<", "i1", ">", ""],
    ["", "(", "i1", ") -> i1", ""],
    ["loc(", '"n"(', '"n"', ")", ")"],
    ["affine_map<(d) -> (", "(", "d", ")", ")>"],
    ["affine_map<(d) -> (", "-", "d", "", ")>"],
  ];
  for (const [before, open, inner, close, after] of NESTINGS) {
    it(`bounds the nesting of ${before}${open}`, () => {
      const nest = (depth: number) => before + open.repeat(depth) + inner + close.repeat(depth) + after;
      const deep = parseAttribute(nest(MAX_NESTING - 2));
      expect(parseAttribute(String(deep))).to.equal(deep);
      expect(refusal(() => parseAttribute(nest(100_000)))).to.contain(`limit of ${MAX_NESTING}`);
    });
  }

  it("counts nesting and size through aliases", () => {
    const defineAll = (text: string) => () => {
      const parser = parserOf(text);
      while (!parser.atEnd) parser.attributeAliases.set("last", parser.parseAttribute());
    };
    expect(refusal(defineAll(`1 ${"[#last] ".repeat(MAX_NESTING + 1)}`))).to.contain(`limit of ${MAX_NESTING}`);
    expect(refusal(defineAll(`1 ${"[#last, #last] ".repeat(60)}`))).to.contain(`limit of ${MAX_ALIAS_EXPANSION}`);
    expect(defineAll(`loc("a") ${"loc(callsite(#last at #last)) ".repeat(60)}`)).not.to.throw();
  });

  it("bounds long affine sums, long integers and wide elements", () => {
    const sum = (terms: number) => `affine_map<(d0, d1) -> (d0${" + d1 + d0".repeat(terms / 2)})>`;
    expect(String(parseAttribute(sum(MAX_AFFINE_DEPTH)))).to.equal(sum(MAX_AFFINE_DEPTH));
    for (const text of [
      sum(MAX_AFFINE_DEPTH + 2),
      "9".repeat(MAX_INTEGER_LENGTH + 1),
      `dense<${"[".repeat(100_000)}`,
      "dense<-1> : tensor<2xi16777215>",
      "array<ui16777208: -1>",
    ]) {
      expect(refusal(() => parseAttribute(text))).to.contain("limit of");
    }
  });
});
