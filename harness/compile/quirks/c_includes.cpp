// #include lines that work only on Windows, or only before standard C++.
#include <fmt/format.h>

#include <algorithm>

#include "compile/quirks/c_repairs.hpp"

namespace gauntlet::compile {
namespace {

// The name under which the header exists here, if it is written otherwise: Windows minds neither
// letter case nor the direction of slashes.
std::string respelled(const Draft& draft, const std::string& written) {
  std::string lower = lowercase(replace_all(written, "\\", "/"));
  for (const auto& file : draft.sources.files) {
    const std::string path = "/" + file.first;
    if (lowercase(path).ends_with("/" + lower)) return path.substr(path.size() - lower.size());
  }
  return lower;
}

bool is_own_header(const Draft& draft, const std::string& name) {
  return std::ranges::any_of(draft.sources.files, [&](const auto& file) {
    return ("/" + file.first).ends_with("/" + name);
  });
}

bool is_system_header(Draft probe, const std::string& name) {
  for (const std::string& unit : probe.units) probe.sources.files[unit].clear();
  probe.prelude = fmt::format("#if !__has_include(<{}>)\n#error no such header\n#endif\n", name);
  probe.compile();
  return !says_any(probe.build.messages, {"no such header"});
}

}  // namespace

void fix_includes(Draft& draft) {
  if (!says_any(draft.build.messages, {"No such file", "file not found"})) return;
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 2; i < code.size(); ++i) {
      if (code[i].kind != source::Token::Kind::header) continue;
      const std::string written(code[i].unquoted());
      const std::string name = respelled(draft, written);
      const bool own = is_own_header(draft, name);
      const Setting* old = repair_table().at("old_headers").find(name);
      if (!own && has(split_words(repair_table().at("windows_headers").text()), name)) {
        code.replace(i - 2, i, "");
        draft.dropped_headers.insert(name);
        draft.found_windows_token(code[i]);
        draft.note(fmt::format("compiled without {}", code[i].text));
      } else if (!own && old != nullptr && draft.language->family == source::Family::cpp) {
        const std::string modern = fs::path(name).stem().string();
        code.replace(i, fmt::format("<{}>", modern));
        draft.add_to_prelude(fmt::format("#include <{}>", modern));
        for (const std::string& word : split_words(old->text())) {
          draft.add_to_prelude(fmt::format("using std::{};", word));
        }
        draft.note(fmt::format("<{}> was treated as <{}>", written, modern));
      } else if (name != written && says_any(draft.build.messages, {written}) &&
                 (own || is_system_header(draft, name))) {
        code.replace(i, fmt::format("\"{}\"", name));
        // "Time.h" may well be a header of the student's own.
        draft.note(
            own || code[i].text.starts_with('<')
                ? fmt::format("{} was treated as {}", written, name)
                : fmt::format("{} was not handed in, so the system's {} was used", written, name));
      }
    }
  });
}

}  // namespace gauntlet::compile
