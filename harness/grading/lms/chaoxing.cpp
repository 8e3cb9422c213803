// Chaoxing. Its download has an archive for each student, named like 学号-姓名-ID.zip.

#include "grading/lms/lms.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

bool is_chaoxing_name(const std::string& name) {
  const std::vector<std::string> parts = split(archive_stem(name), '-');
  return is_archive(name) && parts.size() >= 2 && parse_integer(parts[0]) &&
         !parse_integer(parts[1]);
}

}  // namespace

Lms chaoxing_lms() { return {.name = "chaoxing", .is_archive_name = is_chaoxing_name}; }

}  // namespace gauntlet::grading
