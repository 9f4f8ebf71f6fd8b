// Hover and completion. The client's own would turn the HTML in a description into markup.
import { autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import {
  findReferencesKeymap,
  jumpToDefinition,
  jumpToDefinitionKeymap,
  LSPPlugin,
  renameKeymap,
  serverCompletionSource,
} from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type * as lsp from "vscode-languageserver";
import { div } from "./dom.js";
import { renderMarkdown } from "./sanitize.js";

const documentationOf = (content: lsp.Hover["contents"] | undefined): HTMLElement | null =>
  typeof content === "object" && "kind" in content ? div("prose help", renderMarkdown(content.value)) : null;

async function hoverAt(view: EditorView, offset: number): Promise<Tooltip | null> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return null;
  plugin.client.sync();
  const { doc } = view.state;
  const params = { textDocument: { uri: plugin.uri }, position: plugin.toPosition(offset) };
  const hover = await plugin.client.request<lsp.HoverParams, lsp.Hover | null>("textDocument/hover", params);
  const dom = documentationOf(hover?.contents);
  if (!hover?.range || !dom) return null;
  const [pos, end] = [hover.range.start, hover.range.end].map((position) => plugin.fromPosition(position, doc));
  return { pos, end, above: true, create: () => ({ dom }) };
}

/** The server gives an item's documentation only when asked for it. */
const complete: CompletionSource = async (context) => {
  const [result, plugin] = [await serverCompletionSource(context), context.view && LSPPlugin.get(context.view)];
  if (!result || !plugin) return null;
  const info = async ({ label, displayLabel = label }: Completion): Promise<HTMLElement | null> => {
    const item = { label: displayLabel, data: plugin.uri };
    const resolved = await plugin.client.request<lsp.CompletionItem, lsp.CompletionItem>(
      "completionItem/resolve",
      item,
    );
    return documentationOf(resolved.documentation);
  };
  return { ...result, options: result.options.map((option) => ({ ...option, info })) };
};

function jumpOnClick(event: MouseEvent, view: EditorView): boolean {
  const anchor = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
  if (anchor === null) return false;
  view.dispatch({ selection: { anchor } });
  return jumpToDefinition(view);
}

const closeHelp = (view: EditorView): void => view.dispatch({ effects: closeHoverTooltips });

export const languageHelp: Extension = [
  hoverTooltip((view, offset) => hoverAt(view, offset).catch(() => null), {
    hideOn: ({ docChanged, selection }) => docChanged || selection !== undefined,
  }),
  autocompletion({ override: [complete], icons: false }),
  EditorView.domEventHandlers({ mousedown: jumpOnClick }),
  // Help that a key has opened would stay for good. A click in the help itself leads to no other control.
  EditorView.domEventObservers({
    blur: ({ relatedTarget }, view) => void (relatedTarget && setTimeout(closeHelp, 0, view)),
  }),
  keymap.of([
    { key: "F1", run: (view) => (activateHover(view, view.state.selection.main.head, 1), true) },
    { key: "Escape", run: (view) => (closeHelp(view), false) },
    ...renameKeymap,
    ...jumpToDefinitionKeymap,
    ...findReferencesKeymap,
  ]),
];
