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
const std::vector<std::string> kEmptyTags =
    split_words("area base br col embed hr img input link meta source track wbr");
// HTML lets a list's item, a paragraph and a cell end without a closing tag.
const std::vector<std::string> kOpenEndedTags = split_words("li p td th tr dd dt");
constexpr std::size_t kDeepestElement = 200;

// Removes the text up to and with the next `end`, which is in lower case.
void skip_past(std::string_view& rest, std::string_view end) {
  const auto is_same = [](char c, char lower) {
    return lower == (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  };
  const auto* const found = std::search(rest.begin(), rest.end(), end.begin(), end.end(), is_same);
  const auto start = static_cast<std::size_t>(found - rest.begin());
  rest.remove_prefix(std::min(start + end.size(), rest.size()));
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

std::optional<std::string> find_attribute(std::string_view tag, std::string_view name) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const auto take = [&](std::size_t length) {
    const std::string_view start = tag.substr(0, length);
    tag.remove_prefix(start.size());
    return start;
  };
  take(tag.find_first_of(kSpaces));
  while (!tag.empty()) {
    take(tag.find_first_not_of(" \t\r\n/>"));
    const std::string key = lowercase(take(tag.find_first_of(" \t\r\n/>=")));
    take(tag.find_first_not_of(kSpaces));
    std::string_view value;
    if (tag.starts_with('=')) {
      take(tag.find_first_not_of(kSpaces, 1));
      const bool is_quoted = tag.starts_with('"') || tag.starts_with('\'');
      const std::string_view ends = is_quoted ? take(1) : " \t\r\n>";
      value = take(tag.find_first_of(ends));
      take(1);
    }
    if (key == name) return replace_all(value, "&amp;", "&");
  }
  return std::nullopt;
}

std::string attribute_of(std::string_view tag, std::string_view name) {
  return find_attribute(tag, name).value_or("");
}

bool is_hiding_style(std::string_view style) {
  std::string plain = lowercase(style);
  std::erase_if(plain, is_space);
  return contains(plain, "display:none") || contains(plain, "visibility:hidden");
}

}  // namespace

std::string HtmlFilter::pass(std::string_view html) {
  std::string kept;
  while (!html.empty()) {
    const bool is_code = has(open_, "pre") || has(open_, "code");
    const auto formula = is_code ? std::nullopt : leading_formula(html);
    if (html.starts_with('<')) {
      kept += take_tag(html);
    } else if (is_hiding()) {
      html.remove_prefix(std::min(html.find('<'), html.size()));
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
    return is_hiding() ? "" : "&lt;";
  }
  rest.remove_prefix(tag.size());
  if (!closes && has(kUnreadTags, name) && unknown_ == UnknownTags::dropped) {
    const std::string_view whole = rest;
    skip_past(rest, "</" + name + ">");
    if (name == "style") read_style_sheet(whole.substr(0, whole.size() - rest.size()));
    return "";
  }
  if (hides(name, tag, closes)) return "";
  if (name == "br" || name == "hr") return closes ? "" : "<" + name + ">";
  if (name == "img") {
    if (closes) return "";
    return markup_.picture(attribute_of(tag, "src"), attribute_of(tag, "alt"),
                           attribute_of(tag, "width"));
  }
  if (name == "a" || has(kKeptTags, name)) return closes ? close(name) : open(name, tag);
  if (has(kBlockTags, name)) return "<p></p>";
  if (has(kWrapperTags, name)) return "";
  return unknown_ == UnknownTags::shown ? escaped_html(tag) : "";
}

// A rule within @media holds only sometimes, and is passed over.
void HtmlFilter::read_style_sheet(std::string_view sheet) {
  int depth = 0;
  for (const std::string& rule : split(sheet, '}')) {
    const std::vector<std::string> parts = split(rule, '{');
    if (depth == 0 && parts.size() == 2 && is_hiding_style(parts[1])) {
      for (const std::string& selector : split(parts[0], ',')) {
        const std::size_t comment = selector.rfind("*/");
        hiding_selectors_.emplace_back(
            trim(selector.substr(comment == std::string::npos ? 0 : comment + 2)));
      }
    }
    depth = std::max(0, depth + static_cast<int>(parts.size()) - 2);
  }
}

bool HtmlFilter::is_hidden(const std::string& name, std::string_view tag) const {
  if (find_attribute(tag, "hidden") || is_hiding_style(attribute_of(tag, "style"))) return true;
  std::vector<std::string> endings = {"", "#" + attribute_of(tag, "id")};
  for (const std::string& one : split_words(attribute_of(tag, "class"))) {
    endings.push_back("." + one);
  }
  return std::ranges::any_of(endings, [&](const std::string& ending) {
    return has(hiding_selectors_, name + ending) ||
           (!ending.empty() && has(hiding_selectors_, ending));
  });
}

// Follows the tags of a hidden element, and returns whether this is one of them.
bool HtmlFilter::hides(const std::string& name, std::string_view tag, bool closes) {
  const auto is_open_ended = [](const std::string& one) { return has(kOpenEndedTags, one); };
  const bool ends_by_itself = is_hiding() && is_open_ended(hidden_.front());
  if (closes) {
    const auto opened = std::find(hidden_.rbegin(), hidden_.rend(), name);
    if (opened != hidden_.rend()) {
      hidden_.erase(std::prev(opened.base()), hidden_.end());
      return true;
    }
    if (ends_by_itself) hidden_.clear();
    return is_hiding();
  }
  if (ends_by_itself && hidden_.front() == name && std::ranges::all_of(hidden_, is_open_ended)) {
    hidden_.clear();
  }
  if (!is_hiding() && !is_hidden(name, tag)) return false;
  if (!has(kEmptyTags, name) && hidden_.size() < kDeepestElement) hidden_.push_back(name);
  return true;
}

std::string HtmlFilter::open(const std::string& name, std::string_view tag) {
  const bool ends_last = !open_.empty() && open_.back() == name && has(kOpenEndedTags, name);
  std::string html = ends_last ? close(name) : "";
  if (open_.size() == kDeepestElement) return html;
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
