// A rough reading of a source file: enough to tell which files make one program.
#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace gauntlet::grading {

// How a language names the other files of a program.
enum class Linking : std::uint8_t { includes, classes, imports };

struct SourceScan {
  Linking linking = Linking::imports;
  bool is_header = false;
  bool has_main = false;
  std::set<std::string> mentions;  // file names for `includes`, otherwise words
};

bool is_header_extension(const std::string& extension);
// `extension` is in lower case.
SourceScan scan_source(const std::string& extension, const std::string& text);

}  // namespace gauntlet::grading
