// What a file in a plain folder is, where it is neither an input nor an answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::formats {

enum class FileKind : std::uint8_t {
  harmless,  // a document, a backup, a build file or product, or a file of Gauntlet's own
  source,
  script,    // for a shell
  settings,  // YAML, JSON and the like
  data,      // anything else
};

class FileKinds {
 public:
  // A text file with the name of the problem is its statement.
  explicit FileKinds(std::string_view problem_name);
  FileKind of(const fs::path& file) const;

 private:
  std::string problem_letters_;
  std::vector<std::string> source_endings_;
};

// The judge whose settings have this file name, or nothing.
std::string_view judge_with_settings(std::string_view file_name);

// Whether `word` is one of the words in `list`, which has a space between them.
bool is_one_of(std::string_view word, std::string_view list);
// The runs of letters in a name, in lower case: "My_Test2.in" gives "my", "test" and "in".
std::vector<std::string> words_in_name(std::string_view name);
// The first bytes of a file, or nothing if it cannot be read.
std::string start_if_readable(const fs::path& file, std::size_t size);

}  // namespace gauntlet::formats
