#include "formats/native/file_copier.hpp"

#include <algorithm>

#include "formats/reading.hpp"
#include "source/provided.hpp"
#include "source/sources.hpp"
#include "support/fields.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

class FileCopier {
 public:
  explicit FileCopier(fs::path folder) : folder_(std::move(folder)) {}

  void copy_all(Problem& problem) {
    fields(*this, problem);
    (*this)("solutions", problem.solutions);
    for (Group& group : problem.groups) {
      fields(*this, group);
      for (Case& test : group.cases) {
        if (group.has_data_cases()) copy_data(folder_ / "cases" / group.name, test);
      }
    }
    change_cases(problem, [&](Case& test) {
      if (test.check.checker) test.check.checker = problem.checker();
      fields(*this, test);
    });
    for (Group& group : problem.groups) {
      if (!group.memcheck.empty()) share_data(base_of(problem, group), group);
    }
  }

  // A file goes into a folder that is named after the outermost key.
  template <typename Value>
  void operator()(const char* key, Value& value, auto... /*form*/) {
    // What these files include may be the reference, under the name of the student's file.
    takes_includes_ = !has(split_words("provide starter build tests"), key);
    is_starter_ = std::string_view(key) == "starter";
    copy(folder_ / key, value);
  }

 private:
  static void move_to(Content& data, const fs::path& file) {
    data.write_to(file);
    data = Content::of_file(file);
  }

  static void copy_data(const fs::path& folder, Case& test) {
    // YAML cannot hold a name that is not UTF-8.
    if (!is_valid_utf8(test.name)) test.name = sha256(test.name).substr(0, 16);
    move_to(test.run.input, folder / (test.name + ".in"));
    if (!test.want.output_rule) move_to(test.want.output, folder / (test.name + ".ans"));
  }

  static void share_data(const Group& base, Group& group) {
    for (Case& test : group.cases) {
      const auto same = std::ranges::find(base.cases, test.name, &Case::name);
      if (same == base.cases.end()) continue;
      test.run = same->run;
      test.want = same->want;
    }
  }

  fs::path unused(const fs::path& folder, const fs::path& name) const {
    fs::path path = folder / name;
    for (int number = 2; fs::exists(path); ++number) path = folder / std::to_string(number) / name;
    return path;
  }

  void copy(const fs::path& folder, Files& files) {
    for (auto& [name, data] : files) {
      fs::path& known = data_copies_[{data.file, data.text}];
      if (known.empty()) data.write_to(known = unused(folder, name));
      data = Content::of_file(known);
    }
  }

  source::Sources read(const fs::path& path) const {
    if (is_starter_) return source::read_starter(path);
    return takes_includes_ ? source::read_trusted_sources(path) : source::read_provided({path});
  }

  void copy(const fs::path& folder, fs::path& path) {
    if (path.empty()) return;
    const bool is_plain_file = !takes_includes_ && !fs::is_directory(path);
    const source::Sources sources = read(path);
    const bool is_alone = is_plain_file || (!sources.main.empty() && sources.files.size() == 1);
    const fs::path top =
        unused(folder, is_alone || !takes_includes_ ? path.filename() : path.stem());
    for (const auto& [name, bytes] : sources.files) {
      write_program_file(is_alone ? top : top / name, bytes);
    }
    if (!is_alone) fs::create_directories(top);
    path = is_alone || sources.main.empty() ? top : top / sources.main;
  }

  template <typename Value>
  void copy(const fs::path& folder, Value& value) {
    if constexpr (Record<Value>) {
      const auto copy_field = [&](const char* /*key*/, auto& field, auto... /*form*/) {
        this->copy(folder, field);
      };
      fields(copy_field, value);
    } else if constexpr (kIsOptional<Value>) {
      if (value) copy(folder, *value);
    } else if constexpr (kIsVector<Value>) {
      for (auto& item : value) copy(folder, item);
    } else if constexpr (requires { typename Value::mapped_type; }) {
      for (auto& entry : value) copy(folder, entry.second);
    }
  }

  fs::path folder_;
  // These two describe the key that is being copied.
  bool takes_includes_ = true;
  bool is_starter_ = false;
  std::map<std::pair<fs::path, std::string>, fs::path> data_copies_;
};

}  // namespace

void copy_files_of(Problem& problem, const fs::path& folder) {
  FileCopier(folder).copy_all(problem);
}

}  // namespace gauntlet::formats
