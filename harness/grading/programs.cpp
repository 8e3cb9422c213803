#include "grading/programs.hpp"

#include <algorithm>
#include <set>

#include "support/encoding/decode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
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

Programs::Programs(const Work& work, const std::vector<std::string>& extensions)
    : work_(work), files_(work.files.size()) {
  for (std::size_t i = 0; i < files_.size(); ++i) scan(i, extensions);
  for (std::size_t i = 0; i < files_.size(); ++i) link(i);
  adopt_strays();
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (lowercase(files_[i].used_as) == "makefile") adopt_makefile(i);
    // What a file with a main function uses is part of that program. A script that another script
    // imports may still be run by itself.
    if (!has_main(i)) continue;
    for (const std::size_t helper : helpers_of(i)) {
      if (!has_main(helper)) files_[helper].is_start = false;
    }
  }
}

void Programs::scan(std::size_t index, const std::vector<std::string>& extensions) {
  File& file = files_[index];
  const fs::path& path = work_.files[index].path;
  file.name = without_text_ending(work_.files[index].name, extensions);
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
  const std::string package = file.name.parent_path().filename().string() + ".py";
  // Windows and macOS find an included file in any letter case.
  const auto key = [&](const std::string& name) {
    return file.scan->linking == Linking::includes ? lowercase(name) : name;
  };
  by_name_.emplace(key(file.used_as), index);
  by_name_.emplace(key(file.used_as == "__init__.py" ? package : original), index);
}

// Among equally near files of that name, the one that really has it.
std::optional<std::size_t> Programs::nearest(const std::string& name, std::size_t user) const {
  std::optional<std::size_t> best;
  const auto fit = [&](std::size_t i) {
    return std::tuple(shared_depth(files_[i].name.parent_path(), files_[user].name.parent_path()),
                      -std::distance(files_[i].name.begin(), files_[i].name.end()),
                      files_[i].name.filename() == name);
  };
  const bool any_case = files_[user].scan->linking == Linking::includes;
  for (auto [entry, end] = by_name_.equal_range(any_case ? lowercase(name) : name); entry != end;
       ++entry) {
    if (entry->second != user && (!best || fit(entry->second) >= fit(*best))) best = entry->second;
  }
  return best;
}

void Programs::link_to(std::size_t user, const std::string& name, bool as_text) {
  const auto found = nearest(name, user);
  if (!found) return;
  File& used = files_[*found];
  if (!as_text && has_main(*found)) {
    // A class may have a main method for its own tests.
    if (used.scan->linking == Linking::classes) files_[user].may_use.push_back(*found);
    return;
  }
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

// Files without a main function that nothing names may belong to any program beside them. They
// likely do to a lone main.c.
void Programs::adopt_strays() {
  std::map<std::pair<fs::path, std::string>, std::vector<std::size_t>> families;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (files_[i].scan) families[{files_[i].name.parent_path(), files_[i].extension}].push_back(i);
  }
  for (auto& [family, members] : families) {
    // C++ may call C.
    const auto in_c = families.find({family.first, ".c"});
    if (in_c != families.end() &&
        has(std::vector<std::string>{".cpp", ".cc", ".cxx"}, family.second)) {
      std::copy_if(in_c->second.begin(), in_c->second.end(), std::back_inserter(members),
                   [&](std::size_t i) { return !has_main(i); });
    }
    const auto others = std::stable_partition(members.begin(), members.end(),
                                              [&](std::size_t i) { return has_main(i); });
    for (auto member = members.begin(); member != others; ++member) {
      File& main = files_[*member];
      const bool likely = others - members.begin() == 1 &&
                          lowercase(without_copy_number(main.name.stem())) == "main";
      std::copy_if(others, members.end(),
                   std::back_inserter(likely ? main.likely_uses : main.may_use),
                   [&](std::size_t i) { return !files_[i].is_used; });
    }
  }
}

// A Makefile with one program below it may need anything else there.
void Programs::adopt_makefile(std::size_t makefile) {
  const fs::path folder = files_[makefile].name.parent_path();
  std::vector<std::size_t> mains;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (is_within(files_[i].name, folder)) (has_main(i) ? mains : others).push_back(i);
  }
  if (mains.size() != 1 || files_[mains.front()].scan->linking != Linking::includes) return;
  std::vector<std::size_t>& may_use = files_[mains.front()].may_use;
  may_use.insert(may_use.end(), others.begin(), others.end());
}

std::vector<std::size_t> Programs::helpers_of(std::size_t start, Reach reach) const {
  std::vector<std::size_t> reached = {start};
  std::set<std::size_t> seen = {start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const File& user = files_[reached[next]];
    const auto is_new = [&](std::size_t used) { return seen.insert(used).second; };
    std::copy_if(user.uses.begin(), user.uses.end(), std::back_inserter(reached), is_new);
    if (reach == Reach::strictly_named) continue;
    std::copy_if(user.likely_uses.begin(), user.likely_uses.end(), std::back_inserter(reached),
                 is_new);
    if (reach == Reach::named) continue;
    std::copy_if(user.may_use.begin(), user.may_use.end(), std::back_inserter(reached), is_new);
  }
  reached.erase(reached.begin());
  return reached;
}

std::optional<source::Sources> Programs::read(std::size_t start, Reach reach) const {
  std::vector<std::size_t> members = helpers_of(start, reach);
  members.insert(members.begin(), start);
  fs::path common = files_[start].name.parent_path();
  std::uintmax_t size = 0;
  for (const std::size_t member : members) {
    while (!is_within(files_[member].name, common)) common = common.parent_path();
    size += fs::file_size(work_.files[member].path);
  }
  if (size > kLargestHandedProgram) return std::nullopt;

  source::Sources sources;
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
  // Built as a folder, C and C++ get their headers' folders on the path, and their Makefile run.
  const std::optional<SourceScan>& scanned = files_[start].scan;
  if (reach == Reach::project && scanned && scanned->linking == Linking::includes) {
    return source::Sources{.files = std::move(sources.files)};
  }
  return sources;
}

}  // namespace gauntlet::grading
