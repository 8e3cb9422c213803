#include <algorithm>

#include "render/statement/markup.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

const std::vector<std::string> kKeptTags = split_words(
    "b blockquote caption code dd del dl dt em h1 h2 h3 h4 h5 h6 i kbd li ol p pre s samp small "
    "strong sub sup table tbody td tfoot th thead tr tt u ul var");
// Their text is kept. The first list makes a paragraph of it.
const std::vector<std::string> kBlockTags =
    split_words("center details div figcaption figure section summary");
const std::vector<std::string> kWrapperTags = split_words("font span");
// Their text is not for the reader.
const std::vector<std::string> kUnreadTags = split_words("script style template title");

// Removes the text up to and with the next `end`, which is in lower case.
void skip_past(std::string_view& rest, std::string_view end) {
  const auto found = std::ranges::search(rest, end, {}, [](char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  });
  rest.remove_prefix(static_cast<std::size_t>(found.end() - rest.begin()));
}

// The length of the tag that `text` starts with, or 0 if it is no whole tag.
std::size_t tag_length(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '>') return i + 1;
    if (text[i] == '<') break;
    if (text[i - 1] != '=' || (text[i] != '"' && text[i] != '\'')) continue;
    i = text.find(text[i], i + 1);
    if (i == std::string_view::npos) break;
  }
  return 0;
}

std::string attribute_of(std::string_view tag, const std::string& name) {
  std::string lower = lowercase(tag);
  std::ranges::replace_if(lower, is_space, ' ');
  const std::size_t at = lower.find(" " + name + "=");
  if (at == std::string::npos) return "";
  std::string_view value = tag.substr(at + name.size() + 2);
  const bool is_quoted = value.starts_with('"') || value.starts_with('\'');
  value = is_quoted ? value.substr(1, value.find(value.front(), 1) - 1)
                    : value.substr(0, value.find_first_of(" \t\n>"));
  return replace_all(value, "&amp;", "&");
}

}  // namespace

std::string HtmlFilter::pass(std::string_view html) {
  std::string kept;
  while (!html.empty()) {
    const bool is_code = has(open_, "pre") || has(open_, "code");
    const auto formula = is_code ? std::nullopt : leading_formula(html);
    if (html.starts_with('<')) {
      kept += take_tag(html);
    } else if (formula && !contains(formula->tex, "</")) {
      // Its entities are written as HTML already.
      kept += replace_all(formula_html(*formula), "&amp;", "&");
      html.remove_prefix(formula->length);
    } else {
      kept += html.front();
      html.remove_prefix(1);
    }
  }
  return kept;
}

std::string HtmlFilter::take_tag(std::string_view& rest) {
  if (rest.starts_with("<!--")) {
    skip_past(rest, "-->");
    return "";
  }
  const std::string_view tag = rest.substr(0, tag_length(rest));
  const bool closes = tag.starts_with("</");
  const std::string_view inner = tag.empty() ? tag : tag.substr(closes ? 2 : 1);
  const std::string name = lowercase(inner.substr(0, inner.find_first_of(" \t\n/>")));
  if (name.empty() || is_digit(name.front()) || name.front() == '=') {
    rest.remove_prefix(1);
    return "&lt;";
  }
  rest.remove_prefix(tag.size());
  if (name == "br" || name == "hr") return closes ? "" : "<" + name + ">";
  if (name == "img") {
    return closes ? "" : markup_.picture(attribute_of(tag, "src"), attribute_of(tag, "alt"));
  }
  if (name == "a" || has(kKeptTags, name)) return closes ? close(name) : open(name, tag);
  if (has(kBlockTags, name)) return "<p></p>";
  if (has(kWrapperTags, name)) return "";
  if (unknown_ == UnknownTags::shown) return escaped_html(tag);
  if (!closes && has(kUnreadTags, name)) skip_past(rest, "</" + name + ">");
  return "";
}

std::string HtmlFilter::open(const std::string& name, std::string_view tag) {
  constexpr std::size_t kDeepest = 200;
  // HTML lets a list's item, a paragraph and a cell end without a closing tag.
  const bool ends_last =
      !open_.empty() && open_.back() == name && has(split_words("li p td th dd dt"), name);
  std::string html = ends_last ? close(name) : "";
  if (open_.size() == kDeepest) return html;
  std::string attributes;
  if (name == "a") {
    const std::string address = attribute_of(tag, "href");
    if (!markup_.allows_link(address)) return html;
    attributes = " href=\"" + escaped_html(address) + "\"";
  }
  for (const char* const key : {"colspan", "rowspan", "start"}) {
    if (const auto number = parse_integer(attribute_of(tag, key))) {
      attributes += std::string(" ") + key + "=\"" + std::to_string(*number) + "\"";
    }
  }
  open_.push_back(name);
  return html + "<" + name + attributes + ">";
}

std::string HtmlFilter::close(const std::string& name) {
  std::string html;
  for (bool done = !has(open_, name); !done; open_.pop_back()) {
    html += "</" + open_.back() + ">";
    done = open_.back() == name;
  }
  return html;
}

std::string HtmlFilter::close_all() {
  std::string html;
  for (; !open_.empty(); open_.pop_back()) html += "</" + open_.back() + ">";
  return html;
}

}  // namespace gauntlet::render
