#include "render/pages/code_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "source/keywords.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

using kainjow::mustache::html_escape;

// The CSS class of a token. It is empty for a token without a colour.
std::string_view colour_of(const source::Token& token, source::Family family) {
  switch (token.kind) {
    case source::Token::Kind::comment:
      return "comment";
    case source::Token::Kind::literal:
    case source::Token::Kind::header:
      return "literal";
    case source::Token::Kind::number:
      return "figure";
    default:
      return source::is_keyword(family, token.text) ? "keyword" : "";
  }
}

// Returns the HTML of each line. A token that spans lines gets its colour on each of them.
std::vector<std::string> coloured_lines(std::string_view text, const std::string& family_name) {
  std::vector<std::string> lines(1);
  const auto add = [&](std::string_view piece, std::string_view colour) {
    const std::vector<std::string> parts = split(piece, '\n');
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i > 0) lines.emplace_back();
      const std::string html = html_escape(parts[i]);
      lines.back() += colour.empty() ? html : fmt::format("<span class={}>{}</span>", colour, html);
    }
  };
  std::size_t done = 0;
  if (const auto family = source::family_named(family_name)) {
    for (const source::Token& token : source::tokenize(text, source::syntax_of(*family))) {
      const std::string_view colour = colour_of(token, *family);
      if (colour.empty()) continue;
      add(text.substr(done, token.offset - done), "");
      add(token.text, colour);
      done = token.end();
    }
  }
  add(text.substr(done), "");
  if (text.ends_with('\n')) lines.pop_back();
  return lines;
}

}  // namespace

View code_view(const SourceFile& file, const std::vector<MarkedLines>& marked) {
  const std::vector<std::string> lines = coloured_lines(printable(file.text), file.family);
  std::vector<std::string> attributes(lines.size());
  for (const MarkedLines& range : marked) {
    const int last = std::min(range.last, static_cast<int>(lines.size()));
    for (int line = std::max(range.first, 1); line <= last; ++line) {
      std::string& written = attributes[static_cast<std::size_t>(line - 1)];
      const bool has_anchor = line == range.first && !range.anchor.empty();
      if (!written.empty() && !has_anchor) continue;
      written = fmt::format(" class=\"marked {}\"", html_escape(range.css_class));
      if (has_anchor) written += fmt::format(" id=\"{}\"", html_escape(range.anchor));
    }
  }
  std::string code;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    code += fmt::format("<li{}>{}</li>\n", attributes[i], lines[i]);
  }
  return {.texts = {{"file_name", file.name},
                    {"cut", when(file.cut)},
                    {"is_empty", when(file.text.empty())}},
          .markup = {{"code", std::move(code)}}};
}

}  // namespace gauntlet::render
