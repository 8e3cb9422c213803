#include "render/statement/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "support/html.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

constexpr std::size_t kLargestPicture = 16 * kMebibyte;
constexpr std::size_t kLongestFormula = 5000;
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kPictureTypes = {
    {{".png", "png"},
     {".jpg", "jpeg"},
     {".jpeg", "jpeg"},
     {".gif", "gif"},
     {".svg", "svg+xml"},
     {".webp", "webp"}}};

std::string_view picture_type(const fs::path& file) {
  const std::string ending = lowercase(file.extension().native());
  for (const auto& [known, type] : kPictureTypes) {
    if (known == ending) return type;
  }
  return "";
}

// Turns %20 into a space, and so on.
std::string percent_decoded(std::string_view address) {
  std::string name;
  for (std::size_t i = 0; i < address.size(); ++i) {
    const char* const digits = address.data() + i + 1;
    unsigned byte = 0;
    const bool is_code = address[i] == '%' && i + 2 < address.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                         byte > 0;
    name += is_code ? static_cast<char>(byte) : address[i];
    if (is_code) i += 2;
  }
  return name;
}

bool is_web_address(std::string_view address) {
  const std::string lower = lowercase(address);
  return lower.starts_with("https://") || lower.starts_with("http://");
}

}  // namespace

std::string escaped_html(std::string_view text) {
  return replace_all(replace_all(as_html_text(text), "\"", "&quot;"), ">", "&gt;");
}

std::optional<Formula> leading_formula(std::string_view text, bool in_prose) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kDelimiters = {
      {{"$$", "$$"}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]"}}};
  const auto* const found = std::ranges::find_if(
      kDelimiters, [&](const auto& pair) { return text.starts_with(pair.first); });
  if (found == kDelimiters.end()) return std::nullopt;
  const auto& [opening, closing] = *found;
  const std::string_view rest = text.substr(opening.size(), kLongestFormula);
  std::size_t end = 0;
  while (end < rest.size() && !rest.substr(end).starts_with(closing)) {
    end += rest[end] == '\\' ? 2 : 1;
  }
  if (end == 0 || end >= rest.size()) return std::nullopt;
  const std::string_view tex = rest.substr(0, end);
  if (in_prose && opening == "$") {
    const bool digit_follows = end + 1 < rest.size() && is_digit(rest[end + 1]);
    if (trim(tex) != tex || digit_follows || contains(tex, "`")) return std::nullopt;
  }
  return Formula{tex, opening == "$$" || opening == "\\[", opening.size() + end + closing.size()};
}

std::string formula_html(const Formula& formula) {
  return fmt::format("<span class=\"formula{}\">{}</span>", formula.is_display ? " display" : "",
                     escaped_html(trim(formula.tex)));
}

Markup::Markup(fs::path file, fs::path problem_folder, std::vector<Diagnostic>& warnings)
    : file_(std::move(file)), problem_folder_(std::move(problem_folder)), warnings_(warnings) {}

std::optional<fs::path> Markup::find_picture(const std::string& address) const {
  // Hydro writes file://NAME for the files of a problem.
  constexpr std::string_view kHydro = "file://";
  const std::string path = percent_decoded(address.substr(0, address.find('?')));
  const std::string name =
      path.starts_with(kHydro) ? "additional_file/" + path.substr(kHydro.size()) : path;
  const fs::path beside = fs::weakly_canonical(file_.parent_path());
  // LaTeX leaves the ending out.
  for (const char* const ending : {"", ".png", ".jpg", ".jpeg", ".svg"}) {
    std::error_code absent;
    fs::path file = fs::canonical(beside / (name + ending), absent);
    if (absent || !fs::is_regular_file(file) || picture_type(file).empty()) continue;
    if (is_within(file, beside) || is_within(file, problem_folder_)) return file;
  }
  return std::nullopt;
}

std::string Markup::picture(const std::string& address, const std::string& description,
                            const std::string& width) {
  std::string size;
  if (const auto number = parse_integer(width.substr(0, width.find_first_of("%p.")))) {
    size = fmt::format(R"( width="{}{}")", *number, width.ends_with('%') ? "%" : "");
  }
  const auto shown = [&](const std::string& data) {
    return fmt::format(R"(<img src="{}" alt="{}"{}>)", escaped_html(data),
                       escaped_html(description), size);
  };
  if (address.starts_with("data:image/")) return shown(address);
  std::string words = escaped_html("[" + (description.empty() ? "picture" : description) + "]");
  if (is_web_address(address)) {
    warn(fmt::format("the picture '{}' is on the web, so the page only links to it",
                     excerpt(address, 100)),
         "Save it beside the statement.");
    return fmt::format("<a href=\"{}\">{}</a>", escaped_html(address), words);
  }
  if (const auto file = find_picture(address)) {
    return shown(fmt::format("data:image/{};base64,{}", picture_type(*file),
                             base64(read_user_file(*file, kLargestPicture))));
  }
  warn(fmt::format("the picture '{}' is left out", excerpt(address, 100)),
       "Put it in the problem's folder, as PNG, JPEG, GIF, SVG or WebP.");
  return words;
}

bool Markup::allows_link(const std::string& address) {
  if (is_web_address(address) || lowercase(address).starts_with("mailto:")) return true;
  if (address.empty() || address.starts_with('#')) return false;
  warn(fmt::format("the link to '{}' is shown as plain text", excerpt(address, 100)),
       "Only web and mail addresses stay links. Put a file that students need in the starter.");
  return false;
}

void Markup::warn(std::string cause, std::string remedy) {
  Diagnostic warning{.file = file_, .cause = std::move(cause), .remedy = std::move(remedy)};
  if (!has(warnings_, warning)) warnings_.push_back(std::move(warning));
}

}  // namespace gauntlet::render
