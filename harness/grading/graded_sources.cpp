#include "grading/graded_sources.hpp"

#include <algorithm>

#include "support/encoding/decode.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

constexpr const char* kSourcesMark = ".gauntlet";

std::string family_of(const std::string& name, const source::Language* graded_as,
                      const std::vector<source::Language>& languages) {
  const source::Language* language = source::language_of_file(languages, name);
  if (graded_as != nullptr && source::is_code_of(*graded_as, name)) language = graded_as;
  return language != nullptr
             ? names_of(source::Family{}).at(static_cast<std::size_t>(language->family))
             : "";
}

// Returns at most `limit` bytes of the file's text, and nothing of a file that is not text.
SourceFile shown_file(const std::string& name, const std::string& bytes, std::size_t limit,
                      const std::vector<std::string>& encodings) {
  SourceFile file{.name = name, .cut = true};
  if (limit == 0 || bytes.size() > 4 * kMebibyte) return file;
  const std::optional<std::string> whole = source_text(bytes, encodings);
  if (!whole) return file;
  const std::string text = printable(*whole);
  file.cut = text.size() > limit;
  file.text = excerpt(text, limit);
  return file;
}

}  // namespace

std::optional<std::string> source_text(const std::string& bytes,
                                       const std::vector<std::string>& encodings) {
  std::optional<Decoded> decoded = decode_declared(bytes, encodings);
  if (!decoded) decoded = decode(bytes);
  const std::string& text = decoded ? decoded->text : bytes;
  if (text.find('\0') != std::string::npos) return std::nullopt;
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::vector<SourceFile> shown_sources(const source::Sources& sources, const std::string& language,
                                      const std::vector<source::Language>& languages,
                                      const std::vector<std::string>& encodings) {
  constexpr std::size_t kLongestCode = 100'000;
  constexpr std::size_t kLongestData = 2000;
  constexpr std::size_t kLongestInAll = 300'000;
  const source::Language* const graded_as = source::language_named(languages, language);
  std::vector<SourceFile> files;
  for (const auto& [name, bytes] : sources.files) {
    files.push_back({name, family_of(name, graded_as, languages)});
  }
  std::ranges::stable_sort(files, {}, [&](const SourceFile& file) {
    return std::pair(file.name != sources.main, file.family.empty());
  });
  std::size_t room = kLongestInAll;
  for (SourceFile& file : files) {
    const std::string family = file.family;
    const bool is_code = !family.empty() || file.name == sources.main;
    file = shown_file(file.name, sources.files.at(file.name),
                      std::min(room, is_code ? kLongestCode : kLongestData), encodings);
    file.family = family;
    room -= std::min(room, file.text.size());
  }
  return files;
}

std::string problem_folder_name(const std::string& problem) {
  const std::string name = replace_all(problem, "/", "_");
  return name.starts_with('.') ? "_" + name : name;
}

bool claim_sources_folder(const fs::path& sources, const std::set<fs::path>& inputs) {
  const fs::path real = fs::weakly_canonical(sources);
  if (std::ranges::any_of(inputs, [&](const fs::path& one) { return is_within(one, real); })) {
    return false;
  }
  if (fs::exists(sources / kSourcesMark)) return true;
  if (fs::exists(sources) && !(fs::is_directory(sources) && fs::is_empty(sources))) return false;
  write_file(
      sources / kSourcesMark,
      "format: gauntlet-sources/1\n# Each run of 'grade' replaces the students' files here.\n");
  return true;
}

void write_sources(const fs::path& folder, const SourceBytes& files) {
  // Most files of a regrade stay as they were.
  if (read_written_sources(folder) == files) return;
  fs::remove_all(folder);
  for (const auto& [name, bytes] : files) {
    const fs::path file = (folder / name).lexically_normal();
    if (is_within(file, folder.lexically_normal())) write_file(file, bytes);
  }
}

SourceBytes read_written_sources(const fs::path& folder) {
  SourceBytes files;
  if (!fs::is_directory(folder)) return files;
  for (const fs::path& name : files_below(folder)) files[name] = read_file(folder / name);
  return files;
}

}  // namespace gauntlet::grading
