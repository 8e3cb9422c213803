#include "source/file_graph.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "source/file_kinds.hpp"
#include "support/encoding/decode.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::size_t kScannedBytes = kMebibyte;
constexpr std::size_t kMostScannedFiles = 2000;

bool is_named_like_a_test(const fs::path& name) {
  const std::string stem = name.stem();
  const std::string folder = lowercase(name.parent_path().filename().native());
  return lowercase(stem).starts_with("test") || contains(stem, "Test") || contains(stem, "_test") ||
         contains(stem, "-test") || folder == "test" || folder == "tests";
}

// Windows and macOS find an included file, or a unit of Pascal, in any letter case.
bool minds_letter_case(const FileNode& file) {
  return file.links_by(Linking::classes) ||
         (file.is_source && file.language->family == Family::python);
}

// Reads each source, and then links it to the files that it names: by #include, by import, or by
// the name of a class. A header leads to the source of the same name. Where nothing names a source
// without a main function, the functions and variables that it defines show who needs it.
class Linker {
 public:
  Linker(std::vector<NamedContent> files, const std::vector<Language>& languages)
      : languages_(languages), extensions_(source_extensions(languages)) {
    for (NamedContent& file : files) add(std::move(file));
  }

  std::vector<FileNode> link() {
    // The list grows, because a file of any kind is scanned once it is included.
    std::size_t next = 0;
    while (next < scanned_.size()) link_names(scanned_[next++]);
    for (const std::size_t user : scanned_) link_definitions(user);
    restore_first_names();
    return std::move(nodes_);
  }

 private:
  void add(NamedContent given) {
    const std::size_t index = nodes_.size();
    FileNode& file = nodes_.emplace_back(FileNode{.given = std::move(given)});
    file.name = without_text_ending(file.given.name, extensions_);
    file.used_as = file.name.filename();
    if (const Language* const language = language_of_file(languages_, file.name)) {
      file.is_source = true;
      scan(index, *language);
    }
    const bool is_package = file.used_as == "__init__.py";
    const fs::path stem = is_package ? file.name.parent_path().filename() : file.name.stem();
    const std::string extension = lowercase(file.name.extension().native());
    for (const std::string& name : Words{stem, without_copy_number(stem)}) {
      by_name_.emplace(minds_letter_case(file) ? name + extension : lowercase(name) + extension,
                       index);
    }
  }

  void scan(std::size_t index, const Language& language) {
    FileNode& file = nodes_[index];
    file.language = &language;
    if (scanned_.size() == kMostScannedFiles) return;
    scanned_.push_back(index);
    // UTF-16 has to be decoded before any word can be seen in it.
    const std::string bytes = file.given.content.read(kScannedBytes);
    const auto decoded = decode(bytes, {});
    file.outline = outline_of(decoded ? decoded->text : bytes, language);
    if (language.family == Family::python && is_called_main(file.name)) {
      file.outline.start = Start::possible;
    }
    file.is_test = (is_named_like_a_test(file.name) && !file.outline.reads_input) ||
                   (file.outline.words.contains("junit") && file.outline.start == Start::none);
    for (const std::string& name : file.outline.defined) definers_.emplace(name, index);
  }

  // The files of this name that `user` means: those whose folders it spells out, and the nearest.
  std::vector<std::size_t> find(const std::string& name, std::size_t user) const {
    const FileNode& from = nodes_[user];
    const fs::path home = from.name.parent_path();
    std::vector<std::size_t> found;
    std::map<std::tuple<std::ptrdiff_t, std::ptrdiff_t, bool>, std::size_t> by_nearness;
    for (auto [entry, end] = by_name_.equal_range(minds_letter_case(from) ? name : lowercase(name));
         entry != end; ++entry) {
      if (entry->second == user) continue;
      const fs::path& path = nodes_[entry->second].name;
      const fs::path folder = path.parent_path();
      const auto own = std::mismatch(folder.begin(), folder.end(), home.begin(), home.end()).first;
      const auto is_spelled = [&](const fs::path& part) {
        return from.outline.words.contains(part.native());
      };
      if (own != folder.end() && std::all_of(own, folder.end(), is_spelled)) {
        found.push_back(entry->second);
      }
      by_nearness[{std::distance(folder.begin(), own), -std::distance(own, folder.end()),
                   path.filename() == name}] = entry->second;
    }
    if (by_nearness.empty()) return found;
    const std::size_t nearest = by_nearness.rbegin()->second;
    if (found.empty() || nodes_[nearest].name.parent_path() == home) found.push_back(nearest);
    return found;
  }

  void link_include(std::size_t user, const std::string& name, Need need) {
    for (const std::size_t index : find(name, user)) {
      // <queue> is not the student's executable of that name.
      if (need == Need::likely && !contains(name, ".")) continue;
      if (nodes_[index].language == nullptr) scan(index, *nodes_[user].language);
      nodes_[user].needs.emplace_back(index, need);
      nodes_[user].includes.push_back(index);
      // The main function may be in a header.
      Start& start = nodes_[user].outline.start;
      if (!nodes_[index].is_source) start = std::max(start, nodes_[index].outline.start);
      nodes_[index].is_named = true;
      nodes_[index].used_as = name;
    }
  }

  // A header only suggests the source of its name, so that source is not taken from a backup, or
  // from another folder that has such a header of its own.
  bool belongs_elsewhere(const FileNode& source, const FileNode& header) const {
    if (!header.links_by(Linking::includes)) return false;
    const fs::path own_header = source.name.parent_path() / header.name.filename();
    return source.is_set_aside_from(header) ||
           (own_header != header.name &&
            std::ranges::count(nodes_, own_header, &FileNode::name) > 0);
  }

  void link_source(std::size_t user, const std::string& stem, const std::string& extension) {
    for (const std::size_t index : find(stem + extension, user)) {
      FileNode& used = nodes_[index];
      if (!used.is_source || belongs_elsewhere(used, nodes_[user])) continue;
      // Most languages allow one main function. A class may have another, for its own tests.
      if (used.outline.start == Start::none || is_interpreted(*used.language)) {
        nodes_[user].needs.emplace_back(index, Need::named);
        used.is_named = true;
      } else if (used.outline.start == Start::possible || used.language->family == Family::java) {
        nodes_[user].needs.emplace_back(index, Need::likely);
      }
      const bool has_copy_number = lowercase(used.name.stem().native()) != lowercase(stem);
      if (used.is_named && has_copy_number && used.used_as != "__init__.py") {
        used.used_as = stem + extension;
      }
    }
  }

  void link_names(std::size_t user) {
    const FileNode& file = nodes_[user];
    if (!file.links_by(Linking::includes)) {
      const std::string extension = lowercase(file.name.extension().native());
      for (const std::string& name : file.outline.named) link_source(user, name, extension);
      return;
    }
    for (const std::string& name : file.outline.named) link_include(user, name, Need::named);
    for (const std::string& name : file.outline.maybe_named) link_include(user, name, Need::likely);
    if (!is_c_header(file.name)) return;
    for (const std::string& extension : Words(extensions_.begin(), extensions_.end())) {
      if (is_c_family_file("a" + extension)) {
        link_source(user, without_copy_number(file.name.stem()), extension);
      }
    }
  }

  void link_definitions(std::size_t user) {
    FileNode& file = nodes_[user];
    if (file.links_by(Linking::imports)) return;
    for (const std::string& word : file.outline.words) {
      std::vector<std::size_t> found;
      for (auto [entry, end] = definers_.equal_range(word); entry != end; ++entry) {
        if (!nodes_[entry->second].is_set_aside_from(file)) found.push_back(entry->second);
      }
      if (found.size() != 1 || found[0] == user) continue;
      const FileNode& used = nodes_[found[0]];
      if (used.can_join(file) && !used.is_named) file.needs.emplace_back(found[0], Need::likely);
    }
  }

  // A numbered copy gets its first name back where make, a Makefile or the code looks for that.
  void restore_first_names() {
    std::set<fs::path> taken;
    std::vector<std::pair<std::size_t, std::string>> copies;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const fs::path& name = nodes_[i].name;
      taken.insert(name.parent_path() / nodes_[i].used_as);
      const std::string first = without_copy_number(name.stem()) + name.extension().native();
      if (first != name.filename() && nodes_[i].used_as == name.filename()) {
        copies.emplace_back(i, first);
      }
    }
    const auto restore_if = [&](const auto& is_wanted) {
      for (const auto& [index, first] : copies) {
        FileNode& file = nodes_[index];
        if (is_wanted(file, first) && taken.insert(file.name.parent_path() / first).second) {
          file.used_as = first;
        }
      }
    };
    restore_if([](const FileNode&, const std::string& first) { return is_makefile(first); });
    std::string makefiles;
    for (const FileNode& file : nodes_) {
      if (copies.empty() || makefiles.size() > kScannedBytes) break;
      if (is_makefile(file.used_as)) makefiles += file.given.content.read(kScannedBytes) + "\n";
    }
    restore_if([&](const FileNode& file, const std::string& first) {
      const auto mentions = [&](const std::string& name) {
        return contains(makefiles, file.is_source ? fs::path(name).stem().native() + "." : name) ||
               std::ranges::any_of(scanned_, [&](std::size_t user) {
                 return !file.is_source && nodes_[user].outline.words.contains(name);
               });
      };
      return mentions(first) && !mentions(file.used_as);
    });
  }

  const std::vector<Language>& languages_;
  std::vector<std::string> extensions_;
  std::vector<FileNode> nodes_;
  std::vector<std::size_t> scanned_;
  std::multimap<std::string, std::size_t> by_name_;
  std::multimap<std::string, std::size_t> definers_;
};

}  // namespace

bool FileNode::is_set_aside_from(const FileNode& user) const {
  const fs::path folder = name.parent_path();
  const fs::path home = user.name.parent_path();
  const auto own = std::ranges::mismatch(folder, home).in1;
  return std::any_of(own, folder.end(), [](const fs::path& part) {
    return is_marked_as_outdated(part) || has_word_among(part, "copy archive v version test tests");
  });
}

bool FileNode::can_join(const FileNode& main) const {
  return is_source && !is_set_aside_from(main) && outline.start != Start::certain &&
         (language == main.language ||
          (language->family == Family::c && main.language->family == Family::cpp));
}

std::vector<FileNode> link_files(std::vector<NamedContent> files,
                                 const std::vector<Language>& languages) {
  return Linker(std::move(files), languages).link();
}

}  // namespace gauntlet::source
