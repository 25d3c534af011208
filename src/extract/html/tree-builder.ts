import type { Element, ParentNode } from "domhandler";
import { type html, Parser, Token } from "parse5";
import { DomAdapter, type DomNodes } from "./dom-adapter.js";
import { MAX_DEPTH, type ParseBudget, STEPS_PER_ITEM, tooDeep } from "./parse-budget.js";

const { CHARACTER, NULL_CHARACTER, WHITESPACE_CHARACTER } = Token.TokenType;

// parse5 does not export its insertion modes.
const IN_BODY = 6;
const IN_TEXT = 7;
const IN_CELL = 14;

const RUN_OF_ONE_KIND = /([\t\n\f ]+)|(\0+)|[^\t\n\f \0]+/y;
const NOT_WHITESPACE = /[^\t\n\f ]/;

/** parse5's implementation of the standard's tree construction, held to a budget and taking text in whole runs. */
export class TreeBuilder extends Parser<DomNodes> {
  private readonly budget: ParseBudget;
  private mostOpen = 0;
  private closedOutOfTurn = 0;

  constructor(budget: ParseBudget) {
    super({ treeAdapter: new DomAdapter(budget), scriptingEnabled: true });
    this.budget = budget;
  }

  /** Any token may make the parser look through all open and all active formatting elements. */
  spendOnToken(): void {
    this.budget.spend(STEPS_PER_ITEM + this.openElements.stackTop + this.activeFormattingElements.entries.length);
  }

  /** parse5 expects whitespace, NUL and other characters in separate tokens, but mostly treats them alike. */
  addText(text: string, mayHoldNul: boolean): void {
    const holdsNul = mayHoldNul && text.includes("\0");
    for (let at = 0; at < text.length; ) {
      this.spendOnToken();
      if (!holdsNul && this.takesMixedText()) {
        const chars = at === 0 ? text : text.slice(at);
        // Here whitespace differs only in that it still lets a frameset replace the body.
        const type = this.framesetOk && !NOT_WHITESPACE.test(chars) ? WHITESPACE_CHARACTER : CHARACTER;
        this._processToken({ type, chars, location: null });
        return;
      }
      RUN_OF_ONE_KIND.lastIndex = at;
      const run = RUN_OF_ONE_KIND.exec(text) as RegExpExecArray;
      const type = run[1] ? WHITESPACE_CHARACTER : run[2] ? NULL_CHARACTER : CHARACTER;
      this._processToken({ type, chars: run[0], location: null });
      at += run[0].length;
    }
  }

  override onItemPush(node: ParentNode, tagId: number, isTop: boolean): void {
    const depth = this.openElements.stackTop;
    if (depth >= MAX_DEPTH) throw tooDeep();
    if (depth > this.mostOpen) this.mostOpen = depth;
    // One token can reopen many formatting elements, each after a search of the open ones.
    this.budget.spend(depth >> 2);
    super.onItemPush(node, tagId, isTop);
  }

  override onItemPop(node: ParentNode, isTop: boolean): void {
    if (!isTop) this.closedOutOfTurn++;
    super.onItemPop(node, isTop);
  }

  /** At least the tree's depth. An element closed before its descendants leaves the stack, yet stays their ancestor. */
  get depthBound(): number {
    return this.mostOpen + this.closedOutOfTurn + 2;
  }

  /** Moves all children at once: one by one takes quadratic time. The recipient is always new and empty. */
  override _adoptNodes(donor: ParentNode, recipient: ParentNode): void {
    this.budget.spend(donor.children.length);
    recipient.children = donor.children;
    donor.children = [];
    for (const child of recipient.children) child.parent = recipient;
  }

  /** Spares listing the attributes of every SVG path. */
  override _isIntegrationPoint(tagId: html.TAG_ID, element: Element, foreignNamespace?: html.NS): boolean {
    return this._isSpecialElement(element, tagId) && super._isIntegrationPoint(tagId, element, foreignNamespace);
  }

  private takesMixedText(): boolean {
    const mode: number = this.insertionMode;
    return !this.skipNextNewLine && (mode === IN_BODY || mode === IN_TEXT || mode === IN_CELL);
  }
}
