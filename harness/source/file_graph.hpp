// Which of a student's files use which others. programs.hpp makes programs out of this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "source/outline.hpp"
#include "support/content.hpp"

namespace gauntlet::source {

struct NamedContent {
  std::string name;  // a relative path
  Content content;
};

// How sure it is that one file needs another: it names it, it uses what the other defines, or the
// other only lies beside it.
enum class Need : std::uint8_t { named, likely, beside };

struct FileNode {
  NamedContent given;
  fs::path name;        // without a .txt that hides its real extension
  std::string used_as;  // its file name as other files spell it
  // The language of a source. A header or another included file has the language that reads it.
  const Language* language = nullptr;
  bool is_source = false;
  bool is_test = false;   // it is named like a test and reads no input, or it uses JUnit
  bool is_named = false;  // by another file
  Outline outline;
  std::vector<std::pair<std::size_t, Need>> needs;
  std::vector<std::size_t> includes;  // as text, so they are not compiled by themselves

  bool links_by(Linking linking) const {
    return language != nullptr && linking_of(*language) == linking;
  }
  // Whether this source can be compiled into a program that starts in `main`. C++ can call C.
  bool can_join(const FileNode& main) const;
  // Whether this file is in a folder such as old/ or starter/, and `user` is not.
  bool is_set_aside_from(const FileNode& user) const;
};

// One node for each file, in the same order. The languages must outlive the nodes.
std::vector<FileNode> link_files(std::vector<NamedContent> files,
                                 const std::vector<Language>& languages);

}  // namespace gauntlet::source
