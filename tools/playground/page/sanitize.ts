// The only two ways in which a string becomes elements. Both strings are made from users' text.
import DOMPurify from "dompurify";
import { Marked } from "marked";
import { highlighted } from "./syntax.js";

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);

/** HTML, links and images are shown as they were written, which also keeps the `<f32>` of a type in prose. */
const markdown = new Marked({
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: { link: ({ raw }) => escapeHtml(raw), image: ({ raw }) => escapeHtml(raw) },
});

const PROSE_TAGS = "h1 h2 h3 h4 h5 h6 p br hr em strong del code pre blockquote ul ol li table thead tbody tr th td";
const GRAPH_TAGS = "svg g path polygon polyline ellipse text";
const GRAPH_ATTRIBUTES = "viewBox class transform d points x y cx cy rx ry text-anchor";

const only = (html: string, tags: string, attributes: string): DocumentFragment =>
  DOMPurify.sanitize(html, {
    ALLOWED_TAGS: tags.split(" "),
    ALLOWED_ATTR: attributes.split(" "),
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  }) ?? new DocumentFragment();

export function renderMarkdown(text: string): DocumentFragment {
  const fragment = only(markdown.parse(text, { async: false }), PROSE_TAGS, "class");
  for (const code of fragment.querySelectorAll("pre > code")) {
    const pieces = highlighted(code.textContent.trimEnd(), code.className.replace("language-", ""));
    code.replaceChildren();
    for (const piece of pieces) code.append(piece);
  }
  return fragment;
}

export const renderGraph = (svg: string): SVGSVGElement | undefined =>
  only(svg, GRAPH_TAGS, GRAPH_ATTRIBUTES).querySelector("svg") ?? undefined;
