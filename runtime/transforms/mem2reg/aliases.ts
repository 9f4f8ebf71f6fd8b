import type { Builder, MemorySlot, Use, Value } from "ods-ts";
import type { PromotableAliaserInterface } from "ods-ts/interfaces";

/** A slot as one pointer sees it: the allocated one, which has no `origin`, or an alias. */
export interface SlotView {
  readonly slot: MemorySlot;
  readonly origin?: Origin;
}

interface Origin {
  readonly aliaser: PromotableAliaserInterface;
  readonly operand: Use;
  readonly parent: SlotView;
}

/** One link of a chain of aliases, with the content of its parent. */
interface Step extends Origin {
  readonly alias: MemorySlot;
  readonly parentContent: Value;
}

/** Projects the allocated slot's content down to `view`, and notes the steps on the way. */
function descend(view: SlotView, rootContent: Value, builder: Builder): { content: Value; steps: Step[] } {
  const chain: [MemorySlot, Origin][] = [];
  for (let link = view; link.origin; link = link.origin.parent) chain.push([link.slot, link.origin]);
  let content = rootContent;
  const steps = chain.reverse().map(([alias, origin]): Step => {
    const { aliaser, operand, parent } = origin;
    const parentContent = content;
    content = aliaser.projectSlotValueToAliasValue(operand, parent.slot, alias, parentContent, builder);
    return { ...origin, alias, parentContent };
  });
  return { content, steps };
}

/** The allocated slot's content as `view` sees it. */
export function projectDown(view: SlotView, rootContent: Value, builder: Builder): Value {
  return view.origin ? descend(view, rootContent, builder).content : rootContent;
}

/** The allocated slot's content once `stored` is written through `view`. */
export function projectUp(view: SlotView, stored: Value, formerRootContent: Value, builder: Builder): Value {
  if (!view.origin) return stored;
  return descend(view, formerRootContent, builder).steps.reduceRight(
    (content, { aliaser, operand, parent, alias, parentContent }) =>
      aliaser.projectAliasValueToSlotValue(operand, parent.slot, alias, content, parentContent, builder),
    stored,
  );
}
