// The first half of the analysis: which ops stand in the way of a slot, and whether all agree to go.
import type { DataLayout, MemorySlot, Operation, Use, Value } from "ods-ts";
import { PromotableAliaserInterface, PromotableMemOpInterface, PromotableOpInterface } from "ods-ts/interfaces";
import type { SlotView } from "./aliases.js";
import type { ControlFlow } from "./control-flow.js";
import { PriorityQueue } from "./priority-queue.js";

/** An op with blocking uses. */
export interface User {
  readonly op: Operation;
  readonly blockingUses: Set<Use>;
  /** Undefined for an op that does not need the content. */
  access: Access | undefined;
}

export interface Access {
  readonly op: PromotableMemOpInterface;
  /** The pointer that the op names. */
  readonly view: SlotView;
  readonly stores: boolean;
  /** Whether the content before the op is of no consequence. */
  readonly overwrites: boolean;
}

export interface Refusal {
  /** The op that is to blame, if any one is. */
  readonly blocker: Operation | undefined;
}

function isOwningWrapper(op: Operation | undefined): op is Operation {
  return op?.tryAs(PromotableMemOpInterface)?.ownsEmbeddedBlockingUses() ?? false;
}

class UserSearch {
  readonly #root: SlotView;
  readonly #layout: DataLayout;
  readonly #views = new Map<Value, SlotView>();
  readonly #users = new Map<Operation, User>();
  readonly #queue: PriorityQueue<User>;
  readonly #queued = new Set<User>();

  constructor(slot: MemorySlot, flow: ControlFlow, layout: DataLayout) {
    this.#root = { slot };
    this.#layout = layout;
    this.#views.set(slot.ptr, this.#root);
    this.#queue = new PriorityQueue((first, second) => flow.compare(first.op, second.op));
  }

  run(): User[] | Refusal {
    const unremovable = this.#root.slot.ptr.uses.findLast((use) => !this.#addBlockingUse(use));
    if (unremovable) return { blocker: unremovable.owner };
    for (let user = this.#queue.pop(); user; user = this.#queue.pop()) {
      this.#queued.delete(user);
      const newUses: Use[] = [];
      if (!this.#agreesToGo(user, newUses)) return { blocker: user.op };
      this.#recordAliases(user);
      const unremovable = newUses.find((use) => !this.#addBlockingUse(use));
      if (unremovable) return { blocker: unremovable.owner };
    }
    return [...this.#users.values()];
  }

  /** Gives a blocking use to the op that answers for it. False if there is none that could. */
  #addBlockingUse(use: Use): boolean {
    const op = this.#wrapperAround(use.owner) ?? use.owner;
    if (op !== use.owner && this.#wrapperAround(op)) return false;
    if (!op.is(PromotableMemOpInterface) && !op.is(PromotableOpInterface)) return false;
    let user = this.#users.get(op);
    if (!user) this.#users.set(op, (user = { op, blockingUses: new Set(), access: undefined }));
    if (user.blockingUses.has(use)) return true;
    user.blockingUses.add(use);
    // In unreachable code a use may precede its definition. The op is then asked again.
    if (!this.#queued.has(user)) this.#queue.push(user);
    this.#queued.add(user);
    return true;
  }

  #wrapperAround({ region, parentOp }: Operation): Operation | undefined {
    return region !== this.#root.slot.ptr.region && isOwningWrapper(parentOp) ? parentOp : undefined;
  }

  #agreesToGo(user: User, newUses: Use[]): boolean {
    const { op, blockingUses } = user;
    const memoryOp = op.tryAs(PromotableMemOpInterface);
    if (!memoryOp) return op.as(PromotableOpInterface).canUsesBeRemoved(blockingUses, newUses, this.#layout);

    const isWrapper = memoryOp.ownsEmbeddedBlockingUses();
    const wrapped = isWrapper ? op.regions[0]?.first?.first : undefined;
    const view = this.#viewNamedBy(wrapped ? [...op.operandUses, ...wrapped.operandUses] : op.operandUses);
    if (!view || !memoryOp.canUsesBeRemoved(view.slot, blockingUses, newUses, this.#layout)) return false;
    const stores = memoryOp.storesTo(view.slot);
    // An alias may be only a part of the slot.
    const overwrites =
      stores && !view.origin && !memoryOp.loadsFrom(view.slot) && memoryOp.overwrites(view.slot, this.#layout);
    user.access = { op: memoryOp, view, stores, overwrites };
    return !isWrapper || newUses.length === 0;
  }

  /** Undefined if the operands hold two different pointers to the slot. */
  #viewNamedBy(operands: readonly Use[]): SlotView | undefined {
    let named: SlotView | undefined;
    for (const { value } of operands) {
      const view = this.#views.get(value);
      if (view && named && view !== named) return undefined;
      named ??= view;
    }
    return named ?? this.#root;
  }

  #recordAliases({ op, blockingUses }: User): void {
    const aliaser = op.tryAs(PromotableAliaserInterface);
    if (!aliaser) return;
    for (const operand of blockingUses) {
      const parent = this.#views.get(operand.value);
      if (!parent) continue;
      const slots: MemorySlot[] = [];
      aliaser.getPromotableSlotAliases(operand, parent.slot, slots);
      for (const slot of slots) {
        if (!this.#views.has(slot.ptr)) this.#views.set(slot.ptr, { slot, origin: { aliaser, operand, parent } });
      }
    }
  }
}

/** The ops with blocking uses, each before those that it dominates. */
export function findUsers(slot: MemorySlot, flow: ControlFlow, layout: DataLayout): User[] | Refusal {
  const found = new UserSearch(slot, flow, layout).run();
  return "blocker" in found ? found : found.sort((first, second) => flow.compare(first.op, second.op));
}
