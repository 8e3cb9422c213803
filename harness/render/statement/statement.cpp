#include "render/statement/statement.hpp"

#include "embedded/katex.js.hpp"
#include "render/statement/markup.hpp"
#include "support/encoding/decode.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

constexpr std::size_t kLargestStatement = 32 * kMebibyte;

// Browsers draw MathML themselves, so KaTeX's fonts and styles are not needed.
constexpr std::string_view kTypeset = R"(
for (const formula of document.querySelectorAll(".formula")) {
  const options = {output: "mathml", displayMode: formula.matches(".display"), strict: false};
  try {
    formula.innerHTML = katex.renderToString(formula.textContent, options);
  } catch {
    formula.classList.add("as-written");
  }
}
)";

std::string ending_of(const fs::path& file) { return lowercase(file.extension().native()); }

}  // namespace

bool can_show_statement(const fs::path& file) {
  return has(split(",.md,.markdown,.txt,.html,.htm,.tex", ','), ending_of(file));
}

std::string statement_html(const fs::path& file, const fs::path& problem_folder,
                           std::vector<Diagnostic>& warnings) {
  const auto decoded = decode(read_user_file(file, kLargestStatement));
  if (!decoded || decoded->text.find('\0') != std::string::npos) {
    throw InputError(file, "is not text", "Save the statement as UTF-8, or as a PDF.");
  }
  const std::string text = replace_all(replace_all(decoded->text, "\r\n", "\n"), "\r", "\n");
  Markup markup(file, problem_folder, warnings);
  const std::string ending = ending_of(file);
  if (ending == ".txt") return "<pre class=\"prose\">\n" + escaped_html(text) + "</pre>";
  if (ending == ".tex") return html_of_latex(text, markup);
  if (!ending.starts_with(".htm")) return html_of_markdown(text, markup);
  HtmlFilter filter(markup, HtmlFilter::UnknownTags::dropped);
  const std::string html = filter.pass(text);
  return html + filter.close_all();
}

std::string formula_script(std::string_view html) {
  if (!contains(html, "<span class=\"formula")) return "";
  return "// KaTeX, by Khan Academy and other contributors, under the MIT licence.\n" +
         std::string(embedded::katex_js) + ";" + std::string(kTypeset);
}

}  // namespace gauntlet::render
