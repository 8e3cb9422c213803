#include "course_ci/handout/handout_pages.hpp"

#include <fmt/core.h>

#include <cctype>

#include "embedded/templates/handout.css.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {

std::string handout_page(std::string_view body, const render::View& view, std::string_view script) {
  return render::render_page(body, view, {embedded::templates_handout_css, script});
}

std::vector<render::View> text_views(const std::vector<std::string>& texts) {
  std::vector<render::View> views;
  for (const std::string& text : texts) views.push_back({.texts = {{"text", text}}});
  return views;
}

std::string address_of(std::string_view path) {
  std::string address;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) || contains("/.-_", {&c, 1});
    address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace gauntlet::course_ci
