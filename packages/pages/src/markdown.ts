/** Anybody's Markdown as HTML that loads nothing, runs nothing, and cannot pass for a part of the page. */

import { type Rendered, trustHtml } from '@open-autonomy/core';
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: false, breaks: true });
const { rules } = markdown.renderer;
const { escapeHtml } = markdown.utils;
/**
 * Shows a link's address, so that no text can hide where it leads. A relative one leads nowhere from here, and is left
 * out.
 */
const showAddress = (address: string | null | undefined): string =>
  /^https?:/i.test(address ?? '') ? ` <span class="dim">(${escapeHtml(address ?? '')})</span>` : '';

rules.link_open = () => '';
rules.link_close = (tokens, at) => {
  const opening = tokens.findLast(({ type }, before) => before < at && type === 'link_open');
  return opening?.markup === 'autolink' ? '' : showAddress(opening?.attrGet('href'));
};
rules.image = (tokens, at) =>
  `[picture: ${escapeHtml(tokens[at]?.content ?? '')}]${showAddress(tokens[at]?.attrGet('src'))}`;
rules.heading_open = () => '<p class="heading">';
rules.heading_close = () => '</p>\n';

export function renderMarkdown(text: string): Rendered {
  return trustHtml(markdown.render(text));
}

export function renderInlineMarkdown(text: string): Rendered {
  return trustHtml(markdown.renderInline(text));
}

/** Removes the marker and the folds, which GitHub would hide, from what the agents posted. */
export function withoutOurTags(text: string): string {
  return text.replace(/^<!--.*-->$|^<\/?details>$/gm, '').replace(/<\/?(details|summary|sub)>/g, '');
}
