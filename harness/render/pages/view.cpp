#include "render/pages/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "embedded/templates/account.html.hpp"
#include "embedded/templates/boards.html.hpp"
#include "embedded/templates/code.html.hpp"
#include "embedded/templates/copies.html.hpp"
#include "embedded/templates/example.html.hpp"
#include "embedded/templates/fix.html.hpp"
#include "embedded/templates/page.html.hpp"
#include "embedded/templates/page.js.hpp"
#include "embedded/templates/print.css.hpp"
#include "embedded/templates/result.html.hpp"
#include "embedded/templates/style.css.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

namespace mustache = kainjow::mustache;

// Each list NAME also gets a flag has_NAME, so that a template can leave out an empty section.
mustache::data to_data(const View& view) {
  mustache::data data;
  for (const auto& [key, text] : view.texts) {
    data.set(key, text.empty() ? mustache::data(false) : mustache::data(printable(text)));
  }
  for (const auto& [key, html] : view.markup) data.set(key, html);
  for (const auto& [key, items] : view.lists) {
    data.set("has_" + key, !items.empty());
    data.set(key, mustache::data::type::list);
    for (const View& item : items) data[key].push_back(to_data(item));
  }
  return data;
}

}  // namespace

std::string render_page(std::string_view body, const View& view, const PageExtras& extras) {
  // The library would parse a partial again for each use, so they are pasted in instead.
  std::string text = replace_all(embedded::templates_page_html, "{{>body}}", body);
  text = replace_all(text, "{{>copies}}", embedded::templates_copies_html);
  text = replace_all(text, "{{>account}}", embedded::templates_account_html);
  text = replace_all(text, "{{>result}}", embedded::templates_result_html);
  text = replace_all(text, "{{>fix}}", embedded::templates_fix_html);
  text = replace_all(text, "{{>example}}", embedded::templates_example_html);
  text = replace_all(text, "{{>boards}}", embedded::templates_boards_html);
  text = replace_all(text, "{{>code}}", embedded::templates_code_html);
  text =
      replace_all(text, "{{>phrase}}",
                  "{{#is_code}}<code>{{text}}</code>{{/is_code}}{{^is_code}}{{text}}{{/is_code}}");
  mustache::data data = to_data(view);
  data.set("style", fmt::format("{}{}{}", embedded::templates_style_css,
                                embedded::templates_print_css, extras.style));
  data.set("script", fmt::format("{}{}", embedded::templates_page_js, extras.script));
  mustache::mustache page(text);
  std::string html = page.render(data);
  if (!page.is_valid()) throw MachineError("a page's template is broken: " + page.error_message());
  return html;
}

std::vector<View> phrase_views(const std::string& text) {
  std::vector<View> parts;
  if (text.empty()) return parts;
  const bool is_paired = std::ranges::count(text, '`') % 2 == 0;
  for (const std::string& part : is_paired ? split(text, '`') : std::vector{text}) {
    parts.push_back({{{"text", part}, {"is_code", when(parts.size() % 2 == 1)}}});
  }
  return parts;
}

std::string score_text(std::optional<double> score) { return score ? format_number(*score) : "–"; }

std::string percent_text(std::optional<double> part, double whole) {
  return format_number(whole > 0 ? std::clamp(100 * part.value_or(0) / whole, 0.0, 100.0) : 0, 0);
}

std::string tone_of(Verdict verdict, std::optional<double> score, double max_score) {
  if (!score) return "none";
  if (*score >= max_score && (max_score > 0 || verdict == Verdict::AC)) return "good";
  if (*score > 0) return "part";
  return verdict == Verdict::MISSING || verdict == Verdict::SKIPPED ? "none" : "bad";
}

}  // namespace gauntlet::render
