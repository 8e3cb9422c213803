#include "compile/case_files.hpp"

#include "support/hash.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kAnyCaseFile = "any";

std::string mark_of_case_file(const fs::path& file) {
  return sha256(file.filename().native()).substr(0, 16);
}

}  // namespace

void CaseFiles::add(const fs::path& file) { marks.insert(mark_of_case_file(file)); }

void CaseFiles::add_any() { marks.insert(kAnyCaseFile); }

bool CaseFiles::may_include(const fs::path& file) const {
  return marks.contains(kAnyCaseFile) || marks.contains(mark_of_case_file(file));
}

}  // namespace gauntlet::compile
