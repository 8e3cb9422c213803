#include "support/archive/entry_names.hpp"

#include <algorithm>

#include "support/encoding/decode.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

constexpr std::size_t kDeepestPath = 32;
constexpr std::size_t kLongestPath = 700;
constexpr std::size_t kLongestName = 255;

// Some GBK names are valid UTF-8 by chance, but seldom with characters of three bytes.
bool is_surely_utf8(const std::string& name) {
  const auto below = [&](unsigned limit) {
    return std::ranges::all_of(name, [&](unsigned char byte) { return byte < limit; });
  };
  return is_valid_utf8(name) && (below(0x80) || !below(0xE0));
}

std::string to_utf8(const std::string& name, const std::optional<Decoded>& together,
                    const std::vector<std::string>& encodings) {
  if (together && together->encoding != "UTF-8" && !is_surely_utf8(name)) {
    if (const auto text = decode_as(name, together->encoding)) return *text;
  }
  const auto alone = decode(name, encodings);
  return alone ? alone->text : name;
}

EntryName to_safe_path(const std::string& name) {
  const std::string text = replace_all(normalise(name), "\\", "/");
  std::vector<std::string> parts = split(text, '/');
  const bool has_drive = parts.front().size() == 2 && parts.front().back() == ':';
  if (text.starts_with('/') || has_drive || has(parts, "..")) {
    return {text, "points outside the archive"};
  }
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  if (parts.empty()) return {text, "has no readable name"};
  const bool too_long =
      std::ranges::any_of(parts, [](const auto& part) { return part.size() > kLongestName; });
  if (too_long || text.size() > kLongestPath || parts.size() > kDeepestPath) {
    return {excerpt(text, kLongestPath), "has a path that is too long or too deep"};
  }
  return {.path = join(parts, "/")};
}

}  // namespace

std::vector<EntryName> read_entry_names(const std::vector<std::string>& names,
                                        const std::vector<std::string>& encodings) {
  std::string legacy;
  for (const std::string& name : names) {
    if (!is_valid_utf8(name)) legacy += "/" + name;
  }
  const auto together = decode(legacy, encodings);
  std::vector<EntryName> read;
  read.reserve(names.size());
  for (const std::string& name : names) {
    read.push_back(to_safe_path(to_utf8(name, together, encodings)));
  }
  return read;
}

}  // namespace gauntlet::inline support
