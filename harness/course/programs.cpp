#include "course/programs.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "encoding/decode.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t kScannedBytes = kMebibyte;
constexpr std::size_t kMostScannedFiles = 2000;
constexpr std::size_t kLargestHandedProgram = 64 * kMebibyte;

std::ptrdiff_t shared_depth(const fs::path& left, const fs::path& right) {
  return std::distance(left.begin(),
                       std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first);
}

// UTF-16 has to be decoded before any word can be seen in it.
std::string scannable_text(const fs::path& file) {
  std::string bytes = read_file_start(file, kScannedBytes);
  if (auto decoded = decode(bytes, {})) return std::move(decoded->text);
  return bytes;
}

}  // namespace

std::string without_copy_number(const std::string& stem) {
  const bool bracketed = stem.ends_with(')');
  const std::size_t mark = stem.rfind(bracketed ? '(' : '-');
  if (mark == std::string::npos || mark == 0) return stem;
  const std::string number = stem.substr(mark + 1, stem.size() - mark - (bracketed ? 2 : 1));
  if (number.size() > 2 || !parse_integer(number)) return stem;
  return std::string(trim(stem.substr(0, mark)));
}

Programs::Programs(const Work& work, const std::vector<std::string>& extensions)
    : work_(work), files_(work.files.size()) {
  for (std::size_t i = 0; i < files_.size(); ++i) scan(i, extensions);
  for (std::size_t i = 0; i < files_.size(); ++i) link(i);
  adopt_strays();
  // What a file with a main function uses is part of that program. A script that another script
  // imports may still be run by itself.
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::optional<SourceScan>& scanned = files_[i].scan;
    if (!scanned || !scanned->has_main) continue;
    for (const std::size_t helper : helpers_of(i)) {
      const std::optional<SourceScan>& used = files_[helper].scan;
      if (used && !used->has_main) files_[helper].is_start = false;
    }
  }
}

void Programs::scan(std::size_t index, const std::vector<std::string>& extensions) {
  File& file = files_[index];
  const fs::path& path = work_.files[index].path;
  file.name = work_.files[index].name;
  file.extension = lowercase(file.name.extension().string());
  file.used_as = file.name.filename();
  const bool is_header = is_header_extension(file.extension);
  if (!is_header && !has(extensions, file.extension)) {
    const std::string start = read_file_start(path, 4);
    file.is_start = file.is_ready_made = start.starts_with("#!") || start == "\177ELF";
    return;
  }
  file.is_start = !is_header && file.used_as != "__init__.py";
  if (by_name_.size() >= 2 * kMostScannedFiles) return;
  file.scan = scan_source(file.extension, scannable_text(path));
  const std::string original =
      without_copy_number(file.name.stem()) + file.name.extension().string();
  by_name_.emplace(file.used_as, index);
  by_name_.emplace(file.used_as == "__init__.py"
                       ? file.name.parent_path().filename().string() + ".py"
                       : original,
                   index);
}

// Among equally near files of that name, the one that really has it.
std::optional<std::size_t> Programs::nearest(const std::string& name, std::size_t user) const {
  std::optional<std::size_t> best;
  const auto fit = [&](std::size_t i) {
    return std::tuple(shared_depth(files_[i].name.parent_path(), files_[user].name.parent_path()),
                      -std::distance(files_[i].name.begin(), files_[i].name.end()),
                      files_[i].name.filename() == name);
  };
  for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) {
    if (entry->second != user && (!best || fit(entry->second) >= fit(*best))) best = entry->second;
  }
  return best;
}

void Programs::link_to(std::size_t user, const std::string& name, bool as_text) {
  const auto found = nearest(name, user);
  if (!found) return;
  File& used = files_[*found];
  if (!as_text && used.scan && used.scan->has_main) return;
  files_[user].uses.push_back(*found);
  used.is_used = true;
  used.is_included = used.is_included || as_text;
  if (used.used_as != "__init__.py") used.used_as = name;
}

void Programs::link(std::size_t user) {
  File& file = files_[user];
  if (!file.scan) return;
  const bool by_file_name = file.scan->linking == Linking::includes;
  for (const std::string& mention : std::exchange(file.scan->mentions, {})) {
    link_to(user, by_file_name ? mention : mention + file.extension, by_file_name);
  }
  if (!file.scan->is_header) return;
  for (const char* extension : {".c", ".cpp", ".cc", ".cxx"}) {
    link_to(user, without_copy_number(file.name.stem()) + extension, false);
  }
}

// Where main.c is alone in having a main function, the other .c files beside it are its own.
void Programs::adopt_strays() {
  std::map<std::pair<fs::path, std::string>, std::vector<std::size_t>> families;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (files_[i].scan) families[{files_[i].name.parent_path(), files_[i].extension}].push_back(i);
  }
  for (auto& [family, members] : families) {
    const auto others = std::stable_partition(members.begin(), members.end(), [&](std::size_t i) {
      const std::optional<SourceScan>& scanned = files_[i].scan;
      return scanned && scanned->has_main;
    });
    File& main = files_[members.front()];
    if (others - members.begin() != 1 || lowercase(without_copy_number(main.name.stem())) != "main")
      continue;
    std::copy_if(others, members.end(), std::back_inserter(main.uses),
                 [&](std::size_t i) { return !files_[i].is_used; });
  }
}

std::vector<std::size_t> Programs::helpers_of(std::size_t start) const {
  std::vector<std::size_t> reached = {start};
  std::set<std::size_t> seen = {start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const std::size_t used : files_[reached[next]].uses) {
      if (seen.insert(used).second) reached.push_back(used);
    }
  }
  reached.erase(reached.begin());
  return reached;
}

std::optional<Sources> Programs::read(std::size_t start) const {
  std::vector<std::size_t> members = helpers_of(start);
  members.insert(members.begin(), start);
  fs::path common = files_[start].name.parent_path();
  std::uintmax_t size = 0;
  for (const std::size_t member : members) {
    while (!is_within(files_[member].name, common)) common = common.parent_path();
    size += fs::file_size(work_.files[member].path);
  }
  if (size > kLargestHandedProgram) return std::nullopt;

  Sources sources;
  for (const std::size_t member : members) {
    const File& file = files_[member];
    const std::string name = (file.name.parent_path() / file.used_as).lexically_relative(common);
    if (!sources.files.emplace(name, read_file(work_.files[member].path)).second) continue;
    // Compilers follow imports by themselves, but Go's wants each file of a package named.
    const bool is_unit =
        file.extension == ".go" || (file.scan && file.scan->linking != Linking::imports);
    if (member == start) {
      sources.main = name;
    } else if (is_unit && !file.is_included) {
      sources.compiled_with.push_back(name);
    }
  }
  return sources;
}

}  // namespace gauntlet
