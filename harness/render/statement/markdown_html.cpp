// Reads GitHub's Markdown with cmark-gfm. Raw HTML, pictures and links are rewritten in its tree.
#include <cmark-gfm-core-extensions.h>

#include <cstdlib>
#include <memory>

#include "render/statement/markup.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

cmark_node* html_node(cmark_node_type type, const std::string& html) {
  cmark_node* const node = cmark_node_new(type);
  cmark_node_set_literal(node, html.c_str());
  return node;
}

// Takes a formula whole, before Markdown can read its _ and * as emphasis. Its node is one of raw
// HTML, which even a table's cell may hold, and is known by the dollar at its start.
cmark_node* match_formula(cmark_syntax_extension* /*self*/, cmark_parser* /*parser*/,
                          cmark_node* /*parent*/, unsigned char first, cmark_inline_parser* line) {
  if (first != '$') return nullptr;
  const int start = cmark_inline_parser_get_offset(line);
  std::string text;
  // Two dollars on each side, and the character after them, are all that can matter.
  for (int dollars = 0; dollars < 5 && !cmark_inline_parser_is_eof(line);) {
    const char next = static_cast<char>(cmark_inline_parser_peek_char(line));
    if (next == '$' && !text.ends_with('\\')) ++dollars;
    text += next;
    cmark_inline_parser_advance_offset(line);
  }
  const auto formula = leading_formula(text);
  cmark_inline_parser_set_offset(line, start + static_cast<int>(formula ? formula->length : 0));
  return formula ? html_node(CMARK_NODE_HTML_INLINE, "$" + formula_html(*formula)) : nullptr;
}

cmark_syntax_extension* formula_extension() {
  static cmark_syntax_extension* const extension = [] {
    cmark_syntax_extension* const made = cmark_syntax_extension_new("formulas");
    cmark_syntax_extension_set_match_inline_func(made, match_formula);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the library keeps characters in pointers.
    void* const dollar = reinterpret_cast<void*>(std::uintptr_t{'$'});
    cmark_syntax_extension_set_special_inline_chars(
        made, cmark_llist_append(cmark_get_default_mem_allocator(), nullptr, dollar));
    return made;
  }();
  return extension;
}

// Each node comes after those that it holds.
std::vector<cmark_node*> nodes_below(cmark_node* root) {
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root),
                                                                cmark_iter_free);
  std::vector<cmark_node*> nodes;
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    cmark_node* const node = cmark_iter_get_node(walk.get());
    const bool is_leaf = cmark_node_get_literal(node) != nullptr;
    if (is_leaf || event == CMARK_EVENT_EXIT) nodes.push_back(node);
  }
  return nodes;
}

void replace_node(cmark_node* node, cmark_node_type type, const std::string& html) {
  cmark_node* const other = html_node(type, html);
  if (cmark_node_insert_before(node, other) == 0) cmark_node_free(other);
  cmark_node_free(node);
}

std::string description_of(cmark_node* picture) {
  std::string text;
  for (cmark_node* const node : nodes_below(picture)) {
    if (cmark_node_get_type(node) == CMARK_NODE_TEXT) text += cmark_node_get_literal(node);
  }
  return text;
}

void make_inert(cmark_node* node, Markup& markup, HtmlFilter& filter) {
  const cmark_node_type type = cmark_node_get_type(node);
  if (type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_HTML_BLOCK) {
    const std::string raw = cmark_node_get_literal(node);
    const bool is_formula = type == CMARK_NODE_HTML_INLINE && raw.starts_with('$');
    const std::string formula = is_formula && !filter.is_hiding() ? raw.substr(1) : "";
    cmark_node_set_literal(node, (is_formula ? formula : filter.pass(raw)).c_str());
  } else if (filter.is_hiding()) {
    // What holds the start of the hidden element holds shown text too.
    const bool is_content = cmark_node_get_literal(node) != nullptr || type == CMARK_NODE_IMAGE;
    if (is_content) cmark_node_free(node);
    if (type == CMARK_NODE_LINK) cmark_node_set_url(node, "");
  } else if (type == CMARK_NODE_CODE_BLOCK && trim(cmark_node_get_fence_info(node)) == "math") {
    replace_node(node, CMARK_NODE_HTML_BLOCK, formula_html({cmark_node_get_literal(node), true}));
  } else if (type == CMARK_NODE_IMAGE) {
    replace_node(node, CMARK_NODE_HTML_INLINE,
                 markup.picture(cmark_node_get_url(node), description_of(node)));
  } else if (type == CMARK_NODE_LINK && !markup.allows_link(cmark_node_get_url(node))) {
    while (cmark_node* const child = cmark_node_first_child(node)) {
      if (cmark_node_insert_before(node, child) == 0) cmark_node_free(child);
    }
    cmark_node_free(node);
  }
}

}  // namespace

std::string html_of_markdown(std::string_view text, Markup& markup) {
  cmark_gfm_core_extensions_ensure_registered();
  // One tilde is how many people write a range: 1~10.
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE), cmark_parser_free);
  for (const char* const name : {"table", "strikethrough", "autolink"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  }
  cmark_parser_attach_syntax_extension(parser.get(), formula_extension());
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);

  HtmlFilter filter(markup, HtmlFilter::UnknownTags::shown);
  for (cmark_node* const node : nodes_below(document.get())) make_inert(node, markup, filter);
  // The library calls it unsafe to write raw HTML. All that is left is our own.
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(document.get(), CMARK_OPT_UNSAFE, nullptr), std::free);
  return html.get() + filter.close_all();
}

}  // namespace gauntlet::render
