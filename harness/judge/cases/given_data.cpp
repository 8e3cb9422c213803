#include "judge/cases/given_data.hpp"

#include <fcntl.h>

#include <algorithm>

#include "support/encoding/decode.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kPeekedBytes = 65536;

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

// DOS tools end a text file with Ctrl-Z, which no program on Windows gets to see.
std::string_view without_end_mark(std::string_view text) {
  if (text.size() > 1 && text.ends_with('\x1A')) text.remove_suffix(1);
  return text;
}

bool needs_cleaning(std::string_view start, bool fully) {
  if (is_utf16(start)) return true;
  if (start.ends_with('\x1A')) return !is_binary(without_end_mark(start));
  return fully && (without_bom(start).size() < start.size() || contains(start, "\r")) &&
         !is_binary(start);
}

std::string clean_text(const std::string& bytes) {
  const auto decoded = is_utf16(bytes) ? decode(bytes, {}) : std::nullopt;
  const std::string_view text = without_end_mark(decoded ? decoded->text : without_bom(bytes));
  if (is_binary(text)) return bytes;
  return replace_all(text, contains(text, "\n") ? "\r\n" : "\r", "\n");
}

// A file whose first line is very long shows its line ends only at its end.
bool end_needs_cleaning(const fs::path& file, bool fully) {
  const Fd opened = open_file(file, O_RDONLY);
  char end[2] = {};
  if (::pread(opened.get(), end, 2, ::lseek(opened.get(), -2, SEEK_END)) != 2) return false;
  return (fully && end[0] == '\r') || end[1] == '\x1A';
}

}  // namespace

bool is_binary(std::string_view bytes) {
  return std::ranges::any_of(
      bytes, [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_space(c); });
}

HashedContent cleaned_data(Store& store, const Content& given, bool fully) {
  if (given.file.empty()) {
    const Content text =
        needs_cleaning(given.text, fully) ? Content::of_text(clean_text(given.text)) : given;
    return {text, store.hash(text)};
  }
  if (::access(given.file.c_str(), R_OK) != 0) {
    throw InputError(given.file, "cannot be read",
                     "Check its permissions, or the link that it is.");
  }
  const std::string start = given.read(kPeekedBytes);
  const bool dirty = needs_cleaning(start, fully);
  if (start.size() < kPeekedBytes) {
    if (!dirty) return {given, sha256(start)};
    const std::string text = clean_text(start);
    return {Content::of_text(text), sha256(text)};
  }
  const std::string hash = store.hash(given);
  if (!dirty && !end_needs_cleaning(given.file, fully)) return {given, hash};
  const StoreEntry entry = store.obtain(
      Key().add("cleaned").add(hash).hex(),
      [&](const fs::path& folder) { write_file(folder / "text", clean_text(given.read())); });
  return {Content::of_file(entry.folder / "text"), entry.hashes.at("text")};
}

void note_stamp(const Content& given, Case& test) {
  if (!given.file.empty()) test.built.stamps.try_emplace(given.file, strict_stamp_of(given.file));
}

void check_unchanged(const Case& test) {
  for (const auto& [file, stamp] : test.built.stamps) {
    if (strict_stamp_of(file) == stamp) continue;
    throw LastingMachineError(file.string() + " changed while Gauntlet was running");
  }
}

}  // namespace gauntlet::judge
